#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "takt/detail/forward.hpp"
#include "takt/input/event.hpp"
#include "takt/input/layout.hpp"
#include "takt/input/pad_driver.hpp"
#include "takt/input/touch.hpp"
#include "takt/time/duration.hpp"

namespace takt {

/// When an event happened, on the clock of `EventQueue::now()`. An event without a time counts as
/// coming straight after the last frame.
using EventTime = std::optional<Duration>;

/// The most events between two frames. Past it, all but releases are refused.
inline constexpr std::size_t max_queued_events = 1'000'000;

/// `ctx.events`: where adapters and tests write what the devices do. It keeps their order, and
/// makes sure that every press ends exactly once. Use it on the context's thread.
class EventQueue {
 public:
  EventQueue(const EventQueue&) = delete;
  EventQueue& operator=(const EventQueue&) = delete;

  /// @name Keyboard
  /// A second `key_down` counts as a repeat. A release or repeat of a key that is up is ignored.
  /// @{
  void key_down(Key key, const EventTime& time = {}) { key_down(key, key, time); }
  void key_up(Key key, const EventTime& time = {});
  void key_repeat(Key key, const EventTime& time = {}) { key_repeat(key, position_of(key), time); }
  /// An unknown label or position stands for the other.
  void key_down(Key label, Key position, const EventTime& time = {});
  /// These go by position, so a change of layout leaves no key stuck.
  void key_up(Key label, Key position, const EventTime& time = {});
  void key_repeat(Key label, Key position, const EventTime& time = {});
  /// Bytes that are not UTF-8 become U+FFFD, and are logged.
  void text(std::string_view utf8, const EventTime& time = {});
  /// An input method's unfinished text. `text`, or an empty composition, ends it. Until then,
  /// presses of Enter, Escape, Backspace, arrows and the like are the input method's, and dropped.
  void composition(std::string_view utf8, const EventTime& time = {});
  /// @}

  /// @name Window
  /// @{
  /// Cancels all that is down, and centres the axes. A button then needs a fresh press, and an axis
  /// stays centred until it has come back to rest or the focus is gained.
  void focus_lost(const EventTime& time = {});
  /// Until the next frame, modifiers that go down count as held already, and Tab as what is left
  /// of Alt-Tab: neither is a press.
  void focus_gained(const EventTime& time = {});
  /// @}

  /// @name Mouse
  /// Positions are in the window's units with y down, and are rounded to 1/256. So is motion, but
  /// what that leaves over goes into the next event, so the sum stays true.
  /// @{
  void mouse_down(MouseButton button, const EventTime& time = {});
  void mouse_up(MouseButton button, const EventTime& time = {});
  void mouse_move(Vec2 position, Vec2 motion, const EventTime& time = {});
  void wheel(Vec2 notches, const EventTime& time = {});
  /// @}

  /// @name Pads
  /// A pad's first event connects it. Once disconnected, it is ignored until `pad_connected`.
  /// @{
  void pad_connected(int pad, const EventTime& time = {});
  /// Cancels its buttons and centres its axes.
  void pad_disconnected(int pad, const EventTime& time = {});
  void pad_down(int pad, PadButton button, const EventTime& time = {});
  void pad_up(int pad, PadButton button, const EventTime& time = {});
  /// Clamped to the axis's range, and rounded to 1/32768.
  void pad_axis(int pad, PadAxis axis, float value, const EventTime& time = {});
  /// A gyro's reading in degrees a second, with right and up positive, which has held for
  /// `seconds`. Whenever the pad lies still for a second, what it reads is taken as drift, and left
  /// out.
  void pad_gyro(int pad, Vec2 speed, double seconds, const EventTime& time = {});
  /// The same for degrees that are calibrated already.
  void pad_turn(int pad, Vec2 degrees, const EventTime& time = {});
  /// Has the adapter turn the gyros on, which costs battery. A binding to one does that too.
  void start_gyros();
  /// @}

  /// @name Joysticks
  /// They connect and disconnect as pads do.
  /// @{
  void joystick_connected(int joystick, const EventTime& time = {});
  void joystick_disconnected(int joystick, const EventTime& time = {});
  /// `button` is a `joystick_button` or a `joystick_hat`, of any joystick.
  void joystick_down(int joystick, Button button, const EventTime& time = {});
  void joystick_up(int joystick, Button button, const EventTime& time = {});
  /// From -1 to 1, as the device has it. Its first value is where it rests, and no press.
  void joystick_axis(int joystick, int axis, float value, const EventTime& time = {});
  /// @}

  /// @name Touch
  /// `finger` is any number that stays the same until it lifts. Positions are as the mouse's.
  /// @{
  void finger_down(std::int64_t finger, Vec2 position, const EventTime& time = {});
  void finger_move(std::int64_t finger, Vec2 position, const EventTime& time = {});
  void finger_up(std::int64_t finger, const EventTime& time = {});
  /// The system has taken it, so it makes no gesture.
  void finger_cancelled(std::int64_t finger, const EventTime& time = {});
  /// Replaces the on-screen controls. Where they overlap, the first counts.
  void set_touch_regions(std::span<const TouchRegion> regions);
  /// For drawing: where the finger that works that stick has landed.
  [[nodiscard]] std::optional<Vec2> touch_stick_origin(TouchRegion::Stick stick) const;
  /// @}

  /// @name For adapters
  /// @{
  /// The real clock at this instant, in seconds. An event's time is this less its age.
  [[nodiscard]] double now() const;
  /// The number of frames that have taken events.
  [[nodiscard]] std::uint64_t frames() const { return frames_; }
  /// For a physical button: a key's `position`, a mouse button, or one `on_pad`.
  [[nodiscard]] bool is_down(Button button) const { return down_[button.index()]; }
  /// Ends a press whose release went missing.
  void cancel(Button button, const EventTime& time = {});
  /// Marks as cancelled the releases among the last `count` events, for systems that let go of
  /// everything before they say why.
  void cancel_last_releases(std::size_t count);
  /// The number of events that the next frame will take.
  [[nodiscard]] std::size_t size() const { return events_.size(); }
  /// Windows sends AltGr as a false left Control, then the right Alt with the same time. By default
  /// that Control is dropped. Turn this off for a source that never sends it.
  void set_altgr_filter(bool on) { altgr_filter_ = on; }
  /// Windows wraps a numpad key in a false release and press of Shift, which are dropped. This
  /// tells whether the next press at that position would be the false one.
  [[nodiscard]] bool awaits_false_press(Key position) const { return false_shift_ == position; }
  /// While a debugging panel or the like has the keyboard or the mouse, their presses, text and
  /// wheel are dropped. What is down when it takes them is cancelled.
  void set_captured(bool keyboard, bool mouse);
  /// It gets the rumble, until it ends.
  void set_pad_driver(std::weak_ptr<PadDriver> driver);
  /// What is printed on the keys, for prompts. Adapters keep it up to date.
  [[nodiscard]] KeyboardLayout& layout() { return layout_; }
  void set_pad_style(int pad, PadStyle style);
  [[nodiscard]] PadStyle pad_style(int pad) const;
  /// @}

 private:
  friend class detail::Frontend;
  friend class detail::TouchScreen;

  enum class Link : std::uint8_t { Unseen, Connected, Disconnected };
  /// The motion that rounding has left over, which goes into the next event.
  struct Remainder {
    Vec2 add_and_round(Vec2 motion);

    double x = 0;
    double y = 0;
  };
  /// What a gyro has read since it last moved.
  struct Stillness {
    /// Gives the drift.
    Vec2 note(Vec2 speed, double seconds);

    Vec2 drift;
    Vec2 mean;
    double length = 0;  // seconds
  };
  /// A pad, or after those a joystick.
  struct Controller {
    Link link = Link::Unseen;
    PadStyle style = PadStyle::Xbox;
    std::array<float, max_joystick_axes> axes{};  // as events have them
    std::array<float, max_joystick_axes> cut{};   // the true values of those that are held centred
    Stillness gyro;
    Remainder turn;
  };
  struct Click {
    Button button;
    std::uint8_t count = 0;
    Vec2 position;
    double time = 0;
  };

  EventQueue(const detail::RealClock& clock, const detail::Log& log);
  ~EventQueue();

  /// Swaps the queued events into `batch`, for a frame that is about so long.
  void take(std::vector<Event>& batch, double seconds);

  [[nodiscard]] Key position_of(Key label) const;
  bool has_room() { return events_.size() < max_queued_events || refuse_overflow(); }
  bool refuse_overflow();
  void refuse_time(double seconds) const;
  bool is_finite(const char* call, Vec2 value) const;
  bool is_pad(int pad) const;
  bool is_joystick(int joystick) const;
  // These take a controller's number.
  bool is_live(std::size_t unit, const EventTime& time);
  void connect(std::size_t unit, const EventTime& time);
  void disconnect(std::size_t unit, const EventTime& time);
  void set_axis(std::size_t unit, std::size_t axis, float value, const EventTime& time);
  Event* push_axis(std::size_t unit, std::size_t axis, float value, const EventTime& time);
  void centre_axes(std::size_t unit, const EventTime& time);
  void press_on_controller(Button button, const EventTime& time);
  void release_on_controller(Button button, const EventTime& time);
  /// Its buttons: those of one pad or joystick, or with -1 of all.
  void cancel_device(Device device, int unit, const EventTime& time);
  void drop_false_shift(Key numpad_key, const EventTime& time);
  detail::TouchScreen& screen();
  Event& push(EventType type, const EventTime& time);
  Event& push_button(EventType type, Button button, const EventTime& time);
  void push_text(EventType type, std::string_view utf8, const EventTime& time);
  void release(Button button, bool cancelled, const EventTime& time);
  [[nodiscard]] double seconds_of(const EventTime& time) const;
  [[nodiscard]] bool is_input_methods(Key label, const EventTime& time) const;
  void drop_false_control(const EventTime& time);

  const detail::RealClock& clock_;
  const detail::Log& log_;
  std::vector<Event> events_;
  Event blank_;  // what each starts as: blocked or paused as the game is, at the last frame's time
  std::uint64_t frames_ = 0;
  std::array<bool, Button::count> down_{};
  std::array<Key, key_count> labels_{};  // of each position's last press
  std::array<Key, key_count> places_{};  // of each label's last press away from its own
  std::vector<Button> cut_;  // that a loss of focus has cancelled, and that are still down
  std::array<Controller, max_pads + max_joysticks> controllers_{};
  std::unique_ptr<detail::TouchScreen> screen_;  // null until it is used
  std::weak_ptr<PadDriver> pad_driver_;
  KeyboardLayout layout_;
  Vec2 mouse_;
  Remainder motion_remainder_;
  Remainder wheel_remainder_;
  Click last_click_;
  std::optional<double> composed_at_;  // when a composition last ended
  std::optional<double> focused_at_;
  Key false_shift_ = Key::Unknown;  // the position whose false release was dropped
  Key wrapped_ = Key::Unknown;      // that of the numpad key which it was for
  bool has_focus_ = true;
  bool wants_gyros_ = false;
  bool composing_ = false;
  bool just_focused_ = false;
  bool altgr_filter_ = true;
  bool keyboard_captured_ = false;
  bool mouse_captured_ = false;
  bool overflowed_ = false;
  bool private_ = false;
};

}  // namespace takt
