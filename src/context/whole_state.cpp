#include "context/whole_state.hpp"

#include "context/loader.hpp"
#include "support/scope_exit.hpp"

namespace takt::detail {
namespace {

void describe_settings(const Rules& rules, Action action, StepInput& setup) {
  const ActionName name = rules.catalog[action].key;
  for (const SettingField& field : setting_fields()) {
    if (const double value = field.get(rules.settings.games(action)); value != field.get({}))
      setup.add(command::SetSetting{name, std::string(field.name), value});
    for (std::uint8_t player = 0; player < rules.settings.player_count(); ++player) {
      if (const auto value = rules.settings.override_of(player, action, field))
        setup.add(command::OverrideSetting{player, name, std::string(field.name), value});
    }
  }
}

StepInput setup_of(const SimulatedInput& input) {
  StepInput setup;
  const Rules rules = input.rules();
  const std::vector<ContextDefinition>& contexts = rules.catalog.contexts();
  for (ContextId id = 0; id < contexts.size(); ++id)
    setup.add(command::ConfigureContext{contexts[id].name, rules.gates.settings(id)});
  for (Action action{1}; action.id < rules.catalog.size(); ++action.id) {
    if (rules.settings.is_defined(action)) setup.add(rules.catalog[action].command);
    describe_settings(rules, action, setup);
  }
  for (std::uint8_t player = 0; player < rules.settings.player_count(); ++player)
    setup.add(command::SetTimingScale{player, rules.settings.timing_scale(player)});
  setup.add(command::SetMenuBlocks{input.menu_blocks()});
  return setup;
}

}  // namespace

Refusal WholeState::take_from(Core& core) {
  // Calls about input act in their place among the next step's presses, so they are left to it.
  SimulatedInput& input = core.simulation.input;
  input.fit();
  SimulatedInput with_calls = input;
  input.drop_preview();
  const ScopeExit put_back([&] { input = std::move(with_calls); });

  std::span<const std::uint8_t> bytes;
  if (Refusal error = core.write_saved_game(Core::Purpose::Recording, bytes)) return error;
  steps = core.simulation.clock.steps();
  just_loaded = core.state.just_loaded();
  loaded_version = core.state.loaded_version();
  setup = setup_of(input);
  saved_game.assign(bytes.begin(), bytes.end());
  const TimerSet& timers = core.simulation.timers;
  core.timers.owners.for_each_first_timer([&](std::string_view owner, std::uint64_t first) {
    for (Slot slot = timers.owners.newest(owner); slot != no_slot; slot = timers.owners.older(slot))
      owned[first].push_back(timers.id_of(slot));
  });
  return std::nullopt;
}

Refusal WholeState::give_to(Core& core) const {
  Loader loader(core, saved_game);
  if (Refusal error = loader.open()) return error;
  SimulatedInput& input = core.simulation.input;
  SimulatedInput before = std::exchange(input, SimulatedInput(*core.catalog));
  input.fit();
  for (const PlacedCommand& each : setup.commands) input.apply(each.command);
  Refusal error = loader.load();
  if (error) input = std::move(before);
  core.follow_simulation();
  if (error) return error;
  TimerSet& timers = core.simulation.timers;
  core.timers.owners.for_each_first_timer([&](std::string_view owner, std::uint64_t first) {
    const auto found = owned.find(first);
    if (found == owned.end()) return;
    for (auto id = found->second.rbegin(); id != found->second.rend(); ++id) {
      const Slot slot = timers.find(*id);
      if (slot == no_slot || (timers.owners.has(slot) && timers.owners.name_of(slot) != owner))
        continue;
      timers.owners.join(slot, owner);
      timers.nodes[slot].grouped = true;
    }
  });
  core.note_load(just_loaded, loaded_version);
  core.observers.tell(&Observer::state_replaced);
  return std::nullopt;
}

}  // namespace takt::detail
