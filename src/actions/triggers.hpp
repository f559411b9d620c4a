#pragma once

#include <array>
#include <vector>

#include "actions/gates.hpp"
#include "actions/settings_table.hpp"
#include "time/exact.hpp"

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
    Quiet,   ///< It is found to be so, which is no press and no tap.
    CutOff,  ///< The same, and what ends by it is cancelled.
  };

  struct State {
    Vec2 value;   ///< Past the dead zone; before sensitivity and inversion.
    Vec2 motion;  ///< Of the mouse, in this view.
    Ticks engaged_at;
    Ticks pressed_at;
    Ticks buffered_at;  ///< On the buffer's clock.
    int presses = 0;    ///< In this view, if it is `Pressed`.
    int holds = 0;      ///< Inputs that are working it.
    std::uint16_t reason_by = 0;
    Reason reason = Reason::NoInput;
    Direction direction = Direction::Centre;
    std::uint8_t next_edges = 0;  ///< That came while the view was closed.
    std::uint8_t taps = 0;
  };

  /// What a button or a stick has just done.
  struct Move {
    Gesture gesture;
    bool is_deliberate = true;  ///< If not, it only starts or ends a charge.
    bool is_release = false;    ///< Of a button.
  };

  struct SequenceProgress {
    /// Added to `step` while that is being charged, which began at `reached_at`.
    static constexpr std::size_t charging = max_sequence_steps;

    Action sequence;
    std::uint64_t step;
    Ticks reached_at;
  };

  /// What the calls below work in.
  struct Scope {
    [[nodiscard]] const ActionSettings& settings(Action action) const {
      return player.actions[action.id].settings;
    }
    /// Whether letting go now, of what went down `then`, is quick enough for a tap.
    [[nodiscard]] bool is_tap(Action action, Ticks then) const {
      return times.is_within(then, settings(action).tap_time.seconds * player.timing_scale);
    }

    const Catalog& catalog;
    const SettingsTable::Player& player;
    const ViewTimes& times;
    bool is_open;  ///< If not, edges wait for the next view.
  };

  /// Grows to so many actions.
  void fit(std::size_t actions);
  /// A view starts with this, and then with `age_watched`.
  void clear_edges();
  [[nodiscard]] bool has_watched() const { return !watched_.empty(); }
  /// Shows the edges that have waited, ends buffers, and fires the holds and repeats that are due.
  /// With `keeps_edges`, the last view's motion and buffered presses stay.
  void age_watched(const Scope& scope, bool keeps_edges);
  void engage(const Scope& scope, Action action, Manner manner);
  void disengage(const Scope& scope, Action action, Manner manner);
  /// Ends it, and drops its buffered press and its taps. If it is toggled on, only with
  /// `ends_toggle`.
  void cut_off(const Scope& scope, Action action, bool ends_toggle);
  void add_motion(Action action, Vec2 motion);
  void consume(Action action) { clear(action, ActionFlag::Buffered); }
  /// Has `age_watched` look at it in the next view, and for as long as it needs.
  void watch(Action action);
  /// Turns the action on or off as `leader` has it, if it is a toggle that nothing holds.
  void follow_toggle(const Scope& scope, Action action, const Triggers& leader);

  /// Notes a step of `sequence`, and fires it if that was its last.
  void advance_sequence(const Scope& scope, Action sequence, Move move, bool may_fire);

  [[nodiscard]] bool has(Action action, unsigned wanted) const {
    return (flags[action.id] & wanted) != 0;
  }

  std::vector<std::uint16_t> flags;  ///< By action, as are the states.
  std::vector<State> states;
  std::vector<SequenceProgress> progress;
  /// Presses of buttons that are steps of sequences, for the caller to take.
  std::vector<Action> steps_made;

 private:
  void begin(const Scope& scope, Action action);
  void end(const Scope& scope, Action action, bool is_cut_off);
  void fire(const Scope& scope, Action action);
  void note_press(const Scope& scope, Action action);
  void fire_if_due(const Scope& scope, Action action);
  SequenceProgress* find_progress(Action sequence, std::size_t step);
  /// Whether that step is being held, and has been for long enough.
  bool is_charged(const Scope& scope, Action sequence, std::size_t index);
  bool may_take_step(const Scope& scope, Action sequence, std::size_t index);
  [[nodiscard]] bool completes(const Scope& scope, const SequenceStep& step, Gesture made) const;
  /// Starts or ends the charge of that step. True if it has ended after long enough.
  bool ends_charge(const Scope& scope, Action sequence, std::size_t index, Move move);
  void set(Action action, unsigned added) {
    flags[action.id] = static_cast<std::uint16_t>(flags[action.id] | added);
  }
  void clear(Action action, unsigned removed) {
    flags[action.id] = static_cast<std::uint16_t>(flags[action.id] & ~removed);
  }
  void set_edges(Action action, unsigned edges) {
    set(action, edges);
    has_edges_ = true;
  }

  bool has_edges_ = false;
  std::vector<Action> watched_;
};

}  // namespace takt::detail
