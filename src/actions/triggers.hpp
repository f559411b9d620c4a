#pragma once

#include <array>
#include <vector>

#include "actions/router.hpp"

namespace takt::detail {

/// What one view reads of the clocks, at its start.
struct ViewTimes {
  Ticks now;  ///< Step time or real time.
  Ticks previous;
  StepGrid grid;
  std::array<Ticks, 3> clocks{};  ///< By `Clock`.

  [[nodiscard]] Ticks length(double seconds) const { return to_ticks(seconds, grid, grid); }
  /// Whether at most `seconds` have passed since `then`.
  [[nodiscard]] bool is_within(Ticks then, double seconds) const {
    return (then + length(seconds)).reached(now);
  }
};

/// Turns "its input is down" into the presses and ends of one player's actions in one view.
class Triggers {
 public:
  /// How an input went down or up.
  enum class Manner : std::uint8_t {
    Plain,
    Quiet,    ///< It is found to be so.
    InPause,  ///< The same, for steps, of what the player did while the game was paused.
    CutOff,
  };

  struct State {
    Vec2 value;              ///< Past the dead zone; before sensitivity and inversion.
    Vec2 motion;             ///< Of the mouse, in this view.
    bool engaged = false;    ///< Its input is down.
    bool armed = false;      ///< By a press that can fire the trigger.
    bool announced = false;  ///< It was pressed, and owes an end.
    bool buffered = false;
    bool listed = false;  ///< In `live_`.

    std::uint8_t next_flags = 0;
    std::uint8_t taps = 0;
    Direction direction = Direction::Centre;
    int presses = 0;
    Reason reason = Reason::NoInput;
    std::uint16_t reason_by = 0;
    Ticks engaged_at;
    Ticks pressed_at;
    Ticks buffered_at;  ///< On the buffer's clock.
  };

  /// What the calls below work in.
  struct Scope {
    /// Whether letting go now, of what went down `then`, is quick enough for a tap.
    [[nodiscard]] bool is_tap(const ActionSettings& settings, Ticks then) const {
      return times.is_within(then, settings.tap_time.seconds * player.timing_scale);
    }
    const ActionSetup& setup;
    const PlayerSetup& player;
    const ViewTimes& times;
    bool is_open;  ///< If not, edges wait for the next view.
  };

  void resize(std::size_t actions);
  template <class ActionNames>
  void serialize(Archive& archive, const ActionNames& names);
  /// Clears the edges, and fires the holds and repeats that are due.
  void open(const Scope& scope);
  void engage(const Scope& scope, Action action, Manner manner);
  void disengage(const Scope& scope, Action action, Manner manner);
  /// Ends it even if it is toggled on, and drops its buffered press.
  void cut_off(const Scope& scope, Action action);
  void add_motion(Action action, Vec2 motion);
  /// Turns toggles that nothing holds on or off, as `leader` has them.
  void follow_toggles(const Scope& scope, const Triggers& leader);

  /// Notes a step of `sequence`, and fires it if that was its last.
  void advance_sequence(const Scope& scope, Action sequence, SequenceStep step, bool may_fire);

  /// Those that are engaged, on or buffered or have edges, and perhaps some that were.
  [[nodiscard]] const std::vector<Action>& live() const { return live_; }

  std::vector<std::uint8_t> flags;
  std::vector<State> states;
  /// Presses of buttons that are steps of sequences, for the caller to take.
  std::vector<Action> steps_made;

 private:
  struct SequenceProgress {
    Action sequence;
    std::uint64_t step;
    Ticks reached_at;
  };

  void begin(const Scope& scope, Action action);
  void end(const Scope& scope, Action action, bool is_cut_off);
  void fire(const Scope& scope, Action action);
  void note_press(const Scope& scope, Action action);
  TAKT_COLD void fire_if_due(const Scope& scope, Action action);
  /// Puts it in `live_`.
  State& touch(Action action);
  TAKT_COLD void age(const Scope& scope, Action action);
  std::vector<Action> live_;
  std::vector<SequenceProgress> progress_;
};

}  // namespace takt::detail
