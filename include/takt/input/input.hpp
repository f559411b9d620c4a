#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "takt/detail/flags.hpp"
#include "takt/input/event.hpp"
#include "takt/input/listener.hpp"
#include "takt/input/touch.hpp"
#include "takt/time/duration.hpp"

namespace takt {

struct Modifiers {
  bool shift = false;
  bool control = false;
  bool alt = false;
  bool super = false;

  friend bool operator==(Modifiers, Modifiers) = default;
};

/// The queries of `ctx.input`. Inside a step they describe that step, and outside, the frame just
/// advanced. Each of the two views sees every press and release exactly once. Spans and text are
/// valid until that step or frame ends.
class InputReader {
 public:
  InputReader(const InputReader&) = delete;
  InputReader& operator=(const InputReader&) = delete;

  /// @name Keys and buttons
  /// @{
  /// It went down, even if it is up again. The system's key repeat does not count.
  [[nodiscard]] bool pressed(Button button) const { return has(button, detail::Pressed); }
  [[nodiscard]] bool held(Button button) const { return has(button, detail::Held); }
  [[nodiscard]] bool released(Button button) const { return has(button, detail::Released); }
  /// Its press was ended by focus loss, unplugging or `block()`.
  [[nodiscard]] bool cancelled(Button button) const { return has(button, detail::Cancelled); }
  [[nodiscard]] bool pressed_or_repeated(Button button) const {
    return has(button, detail::Pressed | detail::Repeated);
  }
  [[nodiscard]] int press_count(Button button) const;
  /// Seconds while held, from 0: step time inside a step, real time outside.
  [[nodiscard]] std::optional<double> held_for(Button button) const;
  /// The same since its last press, held or not.
  [[nodiscard]] std::optional<double> since_pressed(Button button) const;
  /// True at the press, after `delay`, then each `every` while held, and once at most for several
  /// of those. It ignores the system's key repeat, and keeps no state.
  [[nodiscard]] bool repeating(Button button, Duration delay, Duration every) const;
  /// -1, 0 or 1. Here and in `movement`, a tap within one step or frame counts for all of it.
  [[nodiscard]] float axis(Button negative, Button positive) const {
    return static_cast<float>(int{pushes(positive)} - int{pushes(negative)});
  }
  /// @}

  /// @name Keyboard
  /// @{
  [[nodiscard]] bool any_pressed() const { return !keys_pressed().empty(); }
  /// Labels, in order, once for each press.
  [[nodiscard]] std::span<const Key> keys_pressed() const { return heard().keys; }
  /// Typed UTF-8, by the player's layout.
  [[nodiscard]] std::string_view text() const { return heard().text; }
  [[nodiscard]] Modifiers modifiers() const {
    return {held(Key::Shift), held(Key::Control), held(Key::Alt), held(Key::Super)};
  }
  /// Arrows, or WASD by position: x is right, y is forward, and the length is 0 or 1.
  [[nodiscard]] Vec2 movement() const;
  /// `movement()`, and a z of 1 for Page Up or E, and -1 for Page Down or Q.
  [[nodiscard]] Vec3 movement_3d() const;
  /// @}

  /// @name Mouse
  /// @{
  /// Known also while blocked.
  [[nodiscard]] Vec2 mouse_position() const;
  [[nodiscard]] Vec2 mouse_motion() const;
  [[nodiscard]] Vec2 wheel() const;
  /// The second press within half a second and 4 units of the first.
  [[nodiscard]] bool double_clicked(MouseButton button) const {
    return has(button, detail::DoubleClicked);
  }
  /// @}

  /// @name Pads
  /// @{
  /// Known also while blocked.
  [[nodiscard]] bool pad_connected(int pad) const;
  /// With no dead zone.
  [[nodiscard]] float pad_axis(int pad, PadAxis axis) const;
  /// Degrees that it has turned, with right and up positive.
  [[nodiscard]] Vec2 gyro_motion(int pad) const;
  /// @}

  /// @name Joysticks
  /// @{
  /// Known also while blocked.
  [[nodiscard]] bool joystick_connected(int joystick) const;
  /// From -1 to 1, as the device has it.
  [[nodiscard]] float joystick_axis(int joystick, int axis) const;
  /// @}

  /// @name Touch
  /// @{
  /// In the order in which they came down.
  [[nodiscard]] std::span<const Finger> fingers() const;
  /// Where the last finger was, and so the last gesture. Known also while blocked.
  [[nodiscard]] Vec2 touch_position() const;
  /// How often the distance between two fingers has doubled. The zoom is 2 to that power.
  [[nodiscard]] float pinch() const;
  /// @}

  /// What the player used last, known also while blocked. A stick counts from half way, and a mouse
  /// that only trembles does not take over from a pad.
  [[nodiscard]] Device last_device() const;

  /// Everything, in order. In a step, the motion between two presses or releases is one event.
  [[nodiscard]] std::span<const Event> events() const { return heard().events; }

 protected:
  /// @cond
  explicit InputReader(const detail::Log& log) : log_(log) {}
  ~InputReader() = default;
  /// @endcond

 private:
  friend class Input;

  struct Heard {
    std::vector<Event> events;
    std::vector<Key> keys;
    std::string text;
    std::uint64_t serial = 0;
  };

  [[nodiscard]] bool has(Button button, unsigned flags) const {
    return (shown_.flags->of(button) & flags & mask_) != 0;
  }
  [[nodiscard]] bool pushes(Button button) const {
    return held(button) || (pressed(button) && !cancelled(button));
  }
  [[nodiscard]] bool answers() const { return (mask_ & detail::Held) != 0; }
  [[nodiscard]] bool is_raw() const { return mask_ == detail::RawFlags; }
  [[nodiscard]] const Heard& heard() const;

  const detail::Log& log_;
  detail::ShownInput shown_;
  unsigned mask_ = detail::RawFlags;
  // Gathered when first asked for. The frame's must outlast its steps, so each view has its own.
  mutable std::array<Heard, 2> heard_;
};

/// `ctx.input`.
class Input : public InputReader {
 public:
  /// Hides input from the game, as a menu does, until a matching `unblock`. Queries answer nothing
  /// at once, and held keys show as `cancelled` in the next step and frame. A press made meanwhile
  /// never shows as one, but is `held` afterwards if the key is still down.
  ///
  /// Called between steps, the block is this machine's: no restore or load lifts it, and what is
  /// typed under it is in no step's input. Called in a step, it is part of the game's state.
  void block();
  void unblock();
  [[nodiscard]] bool is_blocked() const { return !answers(); }

  /// Text and key presses that are queued or taken while it is on reach no step, no recording and
  /// no other machine. Read the password in the frame.
  void set_private(bool is_private);
  [[nodiscard]] bool is_private() const;

  /// The same queries, ignoring `block`. The presses that a block made between steps hides are
  /// shown only in frames and in live steps, and not in a replay.
  [[nodiscard]] const InputReader& raw() const { return raw_; }

  /// Shows `listener` each event as a frame takes it, before the game's views, also while paused or
  /// blocked. The newest listener is first. In it, queries describe the frame up to that event.
  [[nodiscard]] Subscription listen(Listener listener);

 private:
  friend class detail::Core;

  Input(detail::Core& core, const detail::Log& log) : InputReader(log), raw_(log), core_(core) {}
  ~Input() = default;

  void show(const detail::ShownInput& game, const detail::ShownInput& raw, bool is_blocked) {
    shown_ = game;
    raw_.shown_ = raw;
    mask_ = is_blocked ? detail::Cancelled & detail::GameFlags : detail::GameFlags;
  }

  InputReader raw_;
  detail::Core& core_;
};

}  // namespace takt
