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
    std::uint8_t next_edges = 0;
    std::uint8_t taps = 0;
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
    /// The action is known to be so, and the call compiles with constant settings.
    bool is_simple = false;
  };

  void resize(std::size_t actions);
  template <class ActionNames>
  void serialize(Archive& archive, const ActionNames& names);
  /// A view starts with this, and then with `age_watched`.
  void clear_edges();
  [[nodiscard]] bool has_watched() const { return !watched_.empty(); }
  /// Shows the edges that have waited, ends buffers, and fires the holds and repeats that are due.
  void age_watched(const Scope& scope);
  void engage(const Scope& scope, Action action, Manner manner);
  void disengage(const Scope& scope, Action action, Manner manner);
  /// Ends it even if it is toggled on, and drops its buffered press.
  void cut_off(const Scope& scope, Action action);
  void add_motion(Action action, Vec2 motion);
  void consume(Action action) { clear(action, ActionFlag::Buffered); }
  /// Has `age_watched` look at it in the next view, and for as long as it needs.
  TAKT_COLD void watch(Action action);
  /// Turns toggles that nothing holds on or off, as `leader` has them.
  void follow_toggles(const Scope& scope, Triggers& leader);

  /// Notes a step of `sequence`, and fires it if that was its last.
  void advance_sequence(const Scope& scope, Action sequence, SequenceStep step, bool may_fire);

  /// Those that are not idle, or are part way through their taps, in no defined order.
  const std::vector<Action>& prune_to_live();
  [[nodiscard]] bool has(Action action, unsigned flags) const {
    return (flags_[action.id] & flags) != 0;
  }
  [[nodiscard]] std::span<const std::uint16_t> flags() const { return flags_; }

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
  void set(Action action, unsigned flags) {
    flags_[action.id] = static_cast<std::uint16_t>(flags_[action.id] | flags);
  }
  void clear(Action action, unsigned flags) {
    flags_[action.id] = static_cast<std::uint16_t>(flags_[action.id] & ~flags);
  }
  void set_edges(Action action, unsigned edges) {
    set(action, edges);
    has_edges_ = true;
  }
  void list(Action action) {
    if (!has(action, ActionFlag::Listed)) add_to_list(action);
  }
  TAKT_RARE void add_to_list(Action action);
  std::vector<std::uint16_t> flags_;
  bool has_edges_ = false;
  std::vector<Action> listed_;
  std::vector<Action> watched_;  // by id, which is the order in which they fire
  std::vector<SequenceProgress> progress_;
};

}  // namespace takt::detail
