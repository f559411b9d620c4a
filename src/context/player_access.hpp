#pragma once

#include "context/core.hpp"

namespace takt::detail {

/// Finds what a `PlayerActions` stands for now: in a step, one of the simulation's players; in a
/// frame, one of the people at this machine. A player whom nothing has named reads as new, and an
/// action that is not this context's reads as none.
struct PlayerAccess {
  /// One player in one view.
  struct Place {
    [[nodiscard]] bool exists() const { return index < view.players.size(); }

    ActionView& view;
    std::size_t index;
  };

  PlayerAccess(Core& context, int player)
      : core(context),
        catalog(*core.catalog),
        people(core.frontend.input),
        simulated(core.simulation.input),
        index(static_cast<std::size_t>(player)) {}

  /// Whose bindings and devices.
  [[nodiscard]] std::size_t person() const { return people.seats().person_called(index); }
  /// Whose menus and settings. A step names the same player on every machine.
  [[nodiscard]] std::size_t acting_person() const {
    return core.in_step ? people.seats().person_of(index) : person();
  }
  /// Whom a command is for. The game's setup names the same player on every machine too.
  [[nodiscard]] std::uint8_t player() const {
    const bool is_literal = core.in_step || core.is_setting_up;
    return is_literal ? static_cast<std::uint8_t>(index) : people.seats().player_of(person());
  }

  [[nodiscard]] bool is_ui(ContextId context) const {
    return core.in_step ? simulated.gates().settings(context).ui : people.menus().is_ui(context);
  }
  /// Where queries read the action.
  [[nodiscard]] Place place(Action action) const {
    if (!core.in_step) return {people.actions, person()};
    if (core.step_kind == StepKind::Live && is_ui(definition(action).context))
      return {people.aside.actions, acting_person()};
    return {simulated.actions, index};
  }
  [[nodiscard]] const Triggers::State& state(Action action) const {
    static const Triggers::State idle;
    const Place at = place(action);
    return at.exists() ? at.view.players[at.index].triggers.states[catalog.known(action).id] : idle;
  }
  [[nodiscard]] const SettingsTable& settings() const {
    return core.in_step ? simulated.settings() : people.settings();
  }
  /// In `settings()`.
  [[nodiscard]] std::size_t settings_index() const { return core.in_step ? index : person(); }
  [[nodiscard]] const ActionDefinition& definition(Action action) const {
    return catalog[catalog.known(action)];
  }

  Core& core;
  Catalog& catalog;
  PlayerInput& people;
  SimulatedInput& simulated;
  std::size_t index;
};

}  // namespace takt::detail
