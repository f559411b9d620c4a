// The part of `PlayerInput` that follows what the simulation shows, and makes its steps' input.

#include <algorithm>

#include "frontend/player_input.hpp"
#include "step/input.hpp"
#include "takt/detail/inlining.hpp"

namespace takt::detail {

void PlayerInput::follow(const SimulatedInput& simulated) {
  fit(std::max(simulated.gates().player_count(), seats_.end()));
  if (menus_.follow(simulated.gates(), seats_)) follow_menus();
}

void PlayerInput::follow_toggles(const SimulatedInput& simulated) {
  if (!settings_.has_toggles() || !steps.waiting().empty() || action_relay_.is_behind ||
      !simulated.actions.injections.empty())
    return;
  for (std::size_t player = 0; player < simulated.actions.players.size(); ++player) {
    const std::size_t person = seats_.person_of(player);
    if (person >= actions.players.size()) continue;
    for (Action action{1}; action.id < catalog_.size(); ++action.id) {
      if (menus_.covered(person)[catalog_[action].context]) continue;
      actions.players[person].triggers.follow_toggle(actions.scope(rules(), person), action,
                                                     simulated.actions.players[player].triggers);
    }
  }
}

void PlayerInput::show_injected(std::size_t player, Action action, Vec2 value) {
  const std::size_t person = seats_.person_of(player);
  fit(person + 1);
  actions.inject(rules(), person, {value, action, Hold::injected_in_step},
                 ActionInput::Change::Plain);
}

void PlayerInput::show_others(const StepInput& input) {
  const auto is_other = [&](std::size_t player) {
    return !seats_.is_here(player) && player < actions.players.size();
  };
  for (const PlacedCommand& each : input.commands) {
    const auto* cut = std::get_if<command::CutOff>(&each.command);
    if (cut && is_other(cut->player)) actions.cut_off(rules(), seats_.person_of(cut->player), *cut);
    if (const auto* point = std::get_if<command::Point>(&each.command);
        point && is_other(point->player))
      actions.point(rules(), seats_.person_of(point->player), *point);
  }
  for (std::size_t first = 0; first < input.actions.size();) {
    const std::span<const ActionInput> edge = edge_at(input.actions, first);
    first += edge.size();
    if (is_other(edge[0].player)) actions.apply(rules(), seats_.person_of(edge[0].player), edge);
  }
}

void PlayerInput::show_others(const SimulatedInput& simulated) {
  for (std::size_t player = 0; player < simulated.actions.players.size(); ++player) {
    if (seats_.is_here(player)) continue;
    const std::size_t person = seats_.person_of(player);
    const ActionView::Player& theirs = simulated.actions.players[player];
    fit(person + 1);
    actions.cut_off(rules(), person, command::CutOff{});
    const std::span<const Hold> holds = theirs.holds;
    for (std::size_t first = 0; first < holds.size(); first += holds_at(holds, first).size()) {
      if (!holds[first].is_injected())
        actions.apply(rules(), person, holds[first].input, ActionInput::Change::Quiet,
                      holds_at(holds, first));
    }
    for (const Action action : catalog_.pointers())
      pointers_.place(person, action, theirs.triggers.states[action.id].value);
  }
}

void PlayerInput::catch_up() {
  if (event_relay_.is_behind) event_relay_.catch_up(keys, hidden_, privacy_);
  if (action_relay_.is_behind) action_relay_.retell(actions, false);
}

void PlayerInput::take(const SimulatedInput& simulated, double until, StepInput& input) {
  align(simulated);
  catch_up();
  steps.take(until, input);
  if (steps.take_loss()) note_jump();
  for (std::size_t person = 0; person < actions.players.size(); ++person) {
    Used& used = used_[person];
    if (std::exchange(used.told, used.for_steps) != used.for_steps)
      input.add(command::UseDevice{seats_.player_of(person), used.for_steps});
  }
  if (catalog_.pointers().empty()) return;
  follow_mouse();
  pointers_.tell(menus_, seats_, input);
}

void PlayerInput::drop_waiting() {
  steps.clear();
  note_jump();
}

void PlayerInput::sit_at(const Seats& seats, bool is_networked) {
  fit(seats.end());
  if (is_networked) steps.renumber(seats_, seats);
  seats_ = seats;
  const std::size_t people = is_networked ? std::max<std::size_t>(seats.count(), 1) : 0;
  if (const std::size_t before = std::exchange(bindings_.people_here, people); before != people) {
    // The other people's actions showed the other machines' players, or will.
    for (std::size_t person = std::max(before, people); person < actions.players.size(); ++person)
      actions.cut_off(rules(), person, command::CutOff{});
    resolver_.follow_bindings();
  }
  resolver_.times_taps = is_networked;
  note_jump();
}

TAKT_COLD void PlayerInput::bring_in_line(const SimulatedInput& simulated) {
  is_aligned_ = true;
  fit(simulated.actions.players.size());
  steps.hurry();
  send_setup(simulated, [this](const Command& command) { steps.add(command); });
  if (simulated.menu_blocks() != static_cast<std::uint32_t>(menus_.blocks()))
    steps.add(command::SetMenuBlocks{static_cast<std::uint32_t>(menus_.blocks())});
  for (std::size_t person = 0; person < actions.players.size(); ++person) {
    send_overrides(simulated.settings(), person);
    const std::size_t player = seats_.player_of(person);
    const bool is_there = player < simulated.actions.players.size();
    used_[person].told =
        is_there ? simulated.actions.players[player].last_device : Device::Keyboard;
    for (const Action action : catalog_.pointers()) {
      const bool has_place =
          is_there && action.id < simulated.actions.players[player].triggers.states.size();
      pointers_.note_told(
          person, action,
          has_place ? simulated.actions.players[player].triggers.states[action.id].value : Vec2{});
    }
  }
  forget_stale_injections(simulated);
  action_relay_.start_from(simulated.actions, actions);
  action_relay_.retell(actions, true);
  event_relay_.start_from(simulated.keys);
  catch_up();
}

void PlayerInput::send_setup(const SimulatedInput& simulated,
                             const std::function<void(const Command&)>& send) const {
  for (ContextId context = 0; context < known_contexts_; ++context) {
    const ActionContextSettings& own = menus_.gates.settings(context);
    if (own != simulated.gates().settings(context))
      send(command::ConfigureContext{catalog_.contexts()[context].name, own});
  }
  const SettingsTable& theirs = simulated.settings();
  for (Action action{1}; action.id < catalog_.size(); ++action.id) {
    if (!theirs.is_defined(action)) send(catalog_[action].command);
    if (settings_.games(action) == theirs.games(action)) continue;
    for (const SettingField& field : setting_fields()) {
      const double value = field.get(settings_.games(action));
      if (value != field.get(theirs.games(action)))
        send(command::SetSetting{catalog_[action].key, std::string(field.name), value});
    }
  }
}

void PlayerInput::send_overrides(const SettingsTable& simulated, std::size_t person) {
  const std::uint8_t player = seats_.player_of(person);
  if (settings_.timing_scale(person) != simulated.timing_scale(player))
    steps.add(command::SetTimingScale{player, settings_.timing_scale(person)});
  for (Action action{1}; action.id < catalog_.size(); ++action.id) {
    if (!settings_.has_override(person, action) && !simulated.has_override(player, action))
      continue;
    for (const SettingField& field : setting_fields()) {
      const auto value = settings_.override_of(person, action, field);
      if (value != simulated.override_of(player, action, field))
        steps.add(
            command::OverrideSetting{player, catalog_[action].key, std::string(field.name), value});
    }
  }
}

// The frame shows what steps inject, and a jump may have undone that.
void PlayerInput::forget_stale_injections(const SimulatedInput& simulated) {
  const ActionView& theirs = simulated.actions;
  for (std::size_t person = 0; person < actions.players.size(); ++person) {
    const std::size_t player = seats_.player_of(person);
    actions.remove_holds(rules(), person, [&](const Hold& hold) {
      if (hold.input != Hold::injected_in_step) return false;
      const auto is_same = [&](const Hold& other) {
        return other.input == hold.input && other.action == hold.action;
      };
      const auto is_coming = [&](const ActionView::Injection& each) {
        return each.player == player && is_same(each.hold);
      };
      if (player >= theirs.players.size()) return true;
      const std::vector<Hold>& holds = theirs.players[player].holds;
      return std::none_of(holds.begin(), holds.end(), is_same) &&
             std::none_of(theirs.injections.begin(), theirs.injections.end(), is_coming);
    });
  }
}

}  // namespace takt::detail
