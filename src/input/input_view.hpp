#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "input/analog.hpp"
#include "input/button_table.hpp"
#include "input/physical.hpp"
#include "time/clock_state.hpp"

namespace takt::detail {

/// What the devices did in one step, or in one frame, and their state at its end.
///
/// A view is open while events are applied to it, and closed while the game reads it. A closed view
/// never changes, so the game sees each edge exactly once.
class InputView {
 public:
  struct Motion {
    Vec2 mouse;
    Vec2 wheel;
    Vec2 pinch;
  };
  struct Turn {
    int pad;
    std::array<Vec2, 2> degrees;  ///< The game's, then raw.
  };

  /// Starts the next step or frame, at the time that `clock` reads. With `keeps_edges`, it shows
  /// those of the last one too.
  void open(const ClockState& clock, bool keeps_edges = false) {
    open_ = true;
    previous = std::exchange(now, clock.now);
    grid = clock.fixed;
    if (!keeps_edges) {
      motion = {};
      buttons.clear_edges();
      turns.clear();
      if (!fingers.empty()) clear_fingers_edges();
    }
    if (cancel_when_open_) buttons.cancel_all();
    cancel_when_open_ = false;
  }
  void close() { open_ = false; }
  [[nodiscard]] bool is_open() const { return open_; }
  /// Whether a stick or trigger has just gone further than drift would take it.
  [[nodiscard]] static bool leaves_drift(Vec2 before, Vec2 now) {
    const auto is_far = [](Vec2 v) { return v.x * v.x + v.y * v.y >= 0.25F; };
    return is_far(now) && !is_far(before);
  }
  /// The device that `event` shows the player to be using, if any, when that was `last`. Ask before
  /// it is applied.
  [[nodiscard]] std::optional<Device> device_used(const Event& event, Device last) const;

  /// Sets `event.blocked` if the game must not see it, and `event.quiet` if nobody must. A press
  /// of a button that is held, as one may be after a restore, cancels the old press first.
  void apply(Event& event);

  /// Null unless it is down.
  [[nodiscard]] const Finger* finger(int id) const;
  /// Of an event that a listener took, keeps only what lets go of something. False if that is
  /// nothing.
  [[nodiscard]] bool reduce_to_release(Event& event) const;

  /// As if no device had ever been used.
  void forget();
  void serialize(Archive& archive);

  /// Blocking cancels the game's presses.
  void set_blocked(bool blocked);
  [[nodiscard]] bool is_blocked() const { return is_blocked_; }

  ButtonTable buttons;
  std::array<Motion, 2> motion{};  ///< The game's, then raw.
  Vec2 mouse_position;
  Vec2 touch_position;
  std::vector<Finger> fingers;
  std::vector<Turn> turns;
  std::array<Axes, unit_count> axes{};
  std::uint32_t connected_pads = 0;  ///< A bit for each unit.
  Device last_device = Device::Keyboard;
  Ticks now;
  Ticks previous;  ///< `now` of the step or frame before.
  StepGrid grid;

 private:
  void apply_button(Event& event);
  void apply_finger(Event& event);
  void add_turn(const Event& event);
  void clear_fingers_edges();
  void transfer_touch(Archive& archive);
  void add_motion(const Event& event, Vec2 Motion::*kind);

  bool is_blocked_ = false;
  bool open_ = false;
  bool cancel_when_open_ = false;
};

}  // namespace takt::detail
