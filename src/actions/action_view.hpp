#pragma once

#include <array>
#include <span>
#include <vector>

#include "actions/hold.hpp"
#include "actions/triggers.hpp"

namespace takt::detail {

/// What the players' actions did in one step, or in one frame. The simulation has one and the
/// frontend another, so contexts, triggers, toggles and buffers are the same code in both.
///
/// A view is open while edges are applied to it, and closed while the game reads it. An action that
/// ends while it is closed shows that in the next step or frame.
class ActionView {
 public:
  using Change = ActionInput::Change;

  struct Player {
    Triggers triggers;
    std::vector<Hold> holds;  ///< Oldest first. Those of one input lie together.
    /// The keys of axes and sticks that have gone down in this view. They count until its end.
    std::vector<Hold> taps;
    Device last_device = Device::Keyboard;
  };
  struct Injection {
    std::uint8_t player = 0;
    Hold hold;
  };

  /// Grows to so many of each.
  void fit(std::size_t actions, std::size_t player_count);
  /// With `keeps_edges`, it shows the presses and ends of the last step too.
  void open(const Rules& rules, const ViewTimes& start, bool keeps_edges = false);
  void close(const Rules& rules) {
    settle(rules);
    is_open_ = false;
  }
  [[nodiscard]] bool is_open() const { return is_open_; }

  /// Replaces what `input` does for the player by `edge`, which is empty to let go.
  void apply(const Rules& rules, std::size_t player, std::uint16_t input, Change change,
             std::span<const Hold> edge);
  /// The same for an edge of a step's input, whose actions go by name. Those that the catalog lacks
  /// are passed over.
  void apply(const Rules& rules, std::size_t player, std::span<const ActionInput> edge);
  /// Replaces the action's injected value: at once if the view is open, or else when it opens.
  void inject(const Rules& rules, std::size_t player, const Hold& hold, Change change);

  /// Ends at once what the gates no longer let through. Held axes and sticks pass into the contexts
  /// that have opened, before the next edge.
  void follow_gates(const Rules& rules);
  void settle(const Rules& rules) {
    if (is_unsettled_) let_axes_in(rules);
  }
  void follow_settings(const Rules& rules, Action action);
  /// In these two, the command's own `player` does not count.
  void point(const Rules& rules, std::size_t player, const command::Point& command);
  void cut_off(const Rules& rules, std::size_t player, const command::CutOff& command);
  /// Ends the buffered presses and multi-taps of the actions that `is_meant`, unless something
  /// still holds them; and their toggles if `ends_toggles`.
  template <class IsMeant>
  void end_unheld(const Rules& rules, std::size_t player, bool ends_toggles, IsMeant is_meant) {
    std::erase_if(players[player].taps, [&](const Hold& tap) { return is_meant(tap.action); });
    Triggers& triggers = players[player].triggers;
    for (Action action{1}; action.id < triggers.flags.size(); ++action.id) {
      if (triggers.states[action.id].holds == 0 && is_meant(action))
        triggers.cut_off(scope(rules, player), action, ends_toggles);
    }
  }
  /// Cancels all of the player's holds for which `leaves` is true.
  template <class Leaves>
  void remove_holds(const Rules& rules, std::size_t player, Leaves leaves) {
    for (Hold& hold : players[player].holds) {
      if (leaves(hold)) deactivate(players[player], hold);
    }
    std::erase_if(players[player].holds, leaves);
    update_changed(rules, player, Manner::CutOff);
  }

  /// Of an axis or a stick, with the taps of this view.
  [[nodiscard]] Vec2 value_of(std::size_t player, Action action, Opposites opposite) const;
  /// What `input` does for the player now. Valid until the view changes.
  [[nodiscard]] std::span<const Hold> holds_of(std::size_t player, std::uint16_t input) const;
  /// Says why an input did not reach the action, for `explain`.
  void note(std::size_t player, Action action, const Passage& passage) {
    Triggers::State& state = players[player].triggers.states[action.id];
    state.reason = passage.reason;
    state.reason_by = passage.by;
  }
  [[nodiscard]] Triggers::Scope scope(const Rules& rules, std::size_t player) const {
    return {rules.catalog, rules.settings.player(player), times, is_open_};
  }

  std::vector<Player> players{1};
  std::vector<Injection> injections;  ///< That wait for the view to open.
  ViewTimes times;

 private:
  using Manner = Triggers::Manner;

  void let_axes_in(const Rules& rules);
  void add_motion(const Rules& rules, std::size_t player, std::span<const Hold> edge);
  /// Whether `hold`, which is in a new edge, works its action. `before` is the same
  /// input's holds until now.
  bool takes_hold(const Rules& rules, std::size_t player, const Hold& hold, const Rivals& rivals,
                  std::span<const Hold> before, Manner manner);
  // These two note the action in `changed_`.
  void activate(Player& player, Hold& hold);
  void deactivate(Player& player, Hold& hold);
  void update_changed(const Rules& rules, std::size_t player, Manner manner);

  /// Derives the action's state from its holds.
  void update(const Rules& rules, std::size_t player, Action action, Manner manner);
  void update_value(const Rules& rules, std::size_t player, Action action, Manner manner);
  void set_engaged(const Rules& rules, std::size_t player, Action action, Manner manner,
                   bool engaged);
  [[nodiscard]] static Vec2 combine(const Player& player, Action action, Opposites opposite,
                                    std::span<const Hold> taps);
  void follow_sequences(const Rules& rules, std::size_t player);
  void note_step(const Rules& rules, std::size_t player, Triggers::Move move);

  // An input's holds change together, so that an action is never seen with only some of them.
  std::vector<Action> changed_;
  std::vector<Hold> named_;  // kept for its memory
  bool is_open_ = false;
  bool is_unsettled_ = false;  // a context has opened, and held axes have yet to pass into it
};

}  // namespace takt::detail
