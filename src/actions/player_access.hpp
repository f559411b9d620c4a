#pragma once

// What the methods of `PlayerActions` share. A player whom no control has named reads as new, and
// an action that is not this context's reads as none.

#include "actions/action_system.hpp"

namespace takt::detail {

struct PlayerAccess {
  [[nodiscard]] bool exists() const { return index < system.setup.players.size(); }
  [[nodiscard]] Action known(Action action) const {
    return action.id < system.setup.actions.size() ? action : Action{};
  }
  [[nodiscard]] const ActionDefinition& definition(Action action) const {
    return system.setup.actions[known(action).id];
  }
  [[nodiscard]] const PlayerSetup& setup() const {
    static const PlayerSetup fresh;
    return exists() ? system.setup.players[index] : fresh;
  }
  /// For settings and the timing scale.
  [[nodiscard]] const PlayerSetup& chosen() const {
    const ActionSetup& all = system.chosen(index);
    return index < all.players.size() && all.actions.size() == system.setup.actions.size()
               ? all.players[index]
               : setup();
  }
  [[nodiscard]] const std::vector<std::size_t>& stack() const {
    return setup().*system.shown_router().stack;
  }
  [[nodiscard]] Triggers::State& state(Action action) const {
    auto& players = system.shown().players;
    return exists() ? players[index].triggers.states[known(action).id]
                    : players[0].triggers.states[0];
  }
  [[nodiscard]] std::span<const Binding> default_bindings(Action action) const {
    return system.setup.default_bindings(exists() ? index : 0, known(action));
  }

  bool submit(Control control) const {
    control.player = static_cast<std::uint8_t>(index);
    return system.around.controls.submit(control);
  }

  ActionSystem& system;
  std::size_t index;
};

inline PlayerAccess access(ActionSystem& system, int index) {
  return {system, static_cast<std::size_t>(index)};
}

}  // namespace takt::detail
