#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "takt/detail/forward.hpp"
#include "takt/input/event.hpp"
#include "takt/input/layout.hpp"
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
  /// Cancels the keys and mouse buttons that are down.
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
  /// While a debugging panel or the like has the keyboard or the mouse, their presses, text and
  /// wheel are dropped. Releases still end the presses from before.
  void set_captured(bool keyboard, bool mouse) {
    keyboard_captured_ = keyboard;
    mouse_captured_ = mouse;
  }
  /// What is printed on the keys, for prompts. Adapters keep it up to date.
  [[nodiscard]] KeyboardLayout& layout() { return layout_; }
  void set_pad_style(int pad, PadStyle style);
  [[nodiscard]] PadStyle pad_style(int pad) const;
  /// @}

 private:
  friend class detail::Frontend;

  enum class Link : std::uint8_t { Unseen, Connected, Disconnected };
  struct Pad {
    Link link = Link::Unseen;
    PadStyle style = PadStyle::Xbox;
    std::array<float, pad_axis_count> axes{};
  };
  /// The motion that rounding has left over, which goes into the next event.
  struct Remainder {
    Vec2 add_and_round(Vec2 motion);

    double x = 0;
    double y = 0;
  };
  struct Click {
    Button button;
    std::uint8_t count = 0;
    Vec2 position;
    double time = 0;
  };

  EventQueue(const detail::RealClock& clock, const detail::Log& log) : clock_(clock), log_(log) {}
  ~EventQueue() = default;

  /// Swaps the queued events into `batch`.
  void take(std::vector<Event>& batch);

  [[nodiscard]] Key position_of(Key label) const;
  bool has_room() { return events_.size() < max_queued_events || refuse_overflow(); }
  bool refuse_overflow();
  void refuse_time(double seconds) const;
  bool is_finite(const char* call, Vec2 value) const;
  bool is_pad(int pad) const;
  bool pad_is_live(int pad, const EventTime& time);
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
  std::array<Pad, max_pads> pads_{};
  KeyboardLayout layout_;
  Vec2 mouse_;
  Remainder motion_remainder_;
  Remainder wheel_remainder_;
  Click last_click_;
  std::optional<double> composed_at_;  // when a composition last ended
  std::optional<double> focused_at_;
  bool composing_ = false;
  bool just_focused_ = false;
  bool altgr_filter_ = true;
  bool keyboard_captured_ = false;
  bool mouse_captured_ = false;
  bool overflowed_ = false;
  bool private_ = false;
};

}  // namespace takt
