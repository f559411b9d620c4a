#include "simulation/simulated_input.hpp"

#include <algorithm>

#include "step/command_fields.hpp"
#include "step/input.hpp"
#include "support/assert.hpp"
#include "support/overloaded.hpp"
#include "takt/detail/inlining.hpp"

namespace takt::detail {

SettingsTable& SimulatedInput::Setup::own_settings() {
  if (settings.use_count() > 1) settings = std::make_shared<SettingsTable>(*settings);
  return *settings;
}

void SimulatedInput::fit(Setup& setup, std::size_t players) const {
  setup.gates.fit(catalog->contexts().size(), players);
  players = setup.gates.player_count();
  if (!setup.settings->fits(catalog->size(), players))
    setup.own_settings().fit(catalog->size(), players);
}

TAKT_COLD void SimulatedInput::fit(std::size_t players) {
  fit(setup_, players);
  if (has_preview_) fit(preview_, players);
  actions.fit(catalog->size(), setup_.gates.player_count());
}

void SimulatedInput::begin_step(StepInput& input, const GameClock& clock) {
  TAKT_ASSERT(!keys.is_open() && !actions.is_open());
  if (std::exchange(has_preview_, false)) preview_.settings = nullptr;
  if (actions.players[0].triggers.flags.size() != catalog->size()) fit();
  keys.open(clock.steps_clock, keeps_edges_);
  actions.open(rules(), step_times(clock, keys.previous), keeps_edges_);
  keeps_edges_ = false;

  next_event_ = next_action_ = 0;
  for (const PlacedCommand& each : input.commands) {
    if (is_about_time(each.command)) continue;
    apply_until(input, each.events_before, each.actions_before);
    apply(each.command);
  }
  if (!input.empty()) apply_until(input, input.events.size(), input.actions.size());
  actions.close(rules());
  keys.close();
}

TAKT_FLAT TAKT_COLD void SimulatedInput::apply_until(StepInput& input, std::size_t events_end,
                                                     std::size_t actions_end) {
  for (std::size_t i = next_event_; i < events_end; ++i) keys.apply(input.events[i]);
  next_event_ = events_end;
  while (next_action_ < actions_end) {
    const std::span<const ActionInput> edge = edge_at(input.actions, next_action_);
    next_action_ += edge.size();
    if (edge[0].player >= actions.players.size()) fit(edge[0].player + 1U);
    actions.apply(rules(), edge[0].player, edge);
  }
}

void SimulatedInput::preview(const Command& command) {
  // A snapshot that is taken before the next step must be cleared too.
  if (is_one_of<command::ClearInput>(command)) clear();
  if (!std::exchange(has_preview_, true)) preview_ = setup_;
  change(preview_, command);
}

TAKT_COLD void SimulatedInput::apply(const Command& command) {
  TAKT_ASSERT(!has_preview_);
  if (const auto* set = std::get_if<command::SetBlocked>(&command);
      set && !set->is_blocked && setup_.gates.blocks() == 0 && menu_blocks_ > 0) {
    --menu_blocks_;  // a step lifts the block of a menu
  }
  const Change changed = change(setup_, command);
  actions.fit(catalog->size(), setup_.gates.player_count());
  if (changed.of_gates) actions.follow_gates(rules());
  if (changed.of_settings) actions.follow_settings(rules(), changed.of_settings);

  std::visit(
      Overloaded{[&](const command::SetMenuBlocks& set) { menu_blocks_ = set.count; },
                 [&](const command::UseDevice& use) {
                   actions.players[use.player].last_device = use.device;
                 },
                 [&](const command::CutOff& cut) { actions.cut_off(rules(), cut.player, cut); },
                 [&](const command::Point& point) { actions.point(rules(), point.player, point); },
                 [&](const command::ClearInput& /*all*/) { clear(); },
                 [](const auto& /*of the setup alone*/) {}},
      command);
  follow_blocks();
}

// A command about an action, a context or a setting that this build lacks changes nothing.
SimulatedInput::Change SimulatedInput::change(Setup& setup, const Command& command) {
  const std::uint8_t* player = player_of(command);
  fit(setup, player ? *player + 1U : 1);
  Gates& gates = setup.gates;
  Change changed;
  const Overloaded change_by{
      [&](const command::DefineAction& define) {
        if (catalog->define(define)) return;
        fit(setup, 1);
        const Action action = catalog->find(define.name);
        if (!setup.settings->is_defined(action)) setup.own_settings().define(action);
      },
      [&](const command::ConfigureContext& configure) {
        const auto context = catalog->find_or_add_context(configure.name);
        if (!context) return;
        fit(setup, 1);
        gates.configure(*context, configure.settings);
        for (std::size_t each = 0; configure.settings.ui && each < gates.player_count(); ++each)
          gates.pop(each, *context);
        changed.of_gates = true;
      },
      [&](const command::PushContext& push) {
        const auto context = catalog->find_context(push.context);
        changed.of_gates = context && !gates.settings(*context).ui;
        if (changed.of_gates) gates.push(push.player, *context);
      },
      [&](const command::PopContext& pop) {
        const auto context = catalog->find_context(pop.context);
        changed.of_gates = context.has_value();
        if (context) gates.pop(pop.player, *context);
      },
      [&](const command::SetMirrored& set) { gates.set_mirrored(set.player, set.is_mirrored); },
      [&](const command::SetBlocked& set) {
        gates.set_blocks(std::clamp(gates.blocks() + (set.is_blocked ? 1 : -1), 0, 1 << 30));
        changed.of_gates = true;
      },
      [&](const command::SetSetting& set) {
        const SettingField* field = find_setting(set.setting);
        changed.of_settings = field ? catalog->find(set.action) : Action{};
        if (changed.of_settings) setup.own_settings().set(changed.of_settings, *field, set.value);
      },
      [&](const command::OverrideSetting& set) {
        const SettingField* field = find_setting(set.setting);
        changed.of_settings = field ? catalog->find(set.action) : Action{};
        if (changed.of_settings)
          setup.own_settings().set_override(set.player, changed.of_settings, *field, set.value);
      },
      [&](const command::SetTimingScale& set) {
        setup.own_settings().set_timing_scale(set.player, set.scale);
      },
      [&](const command::ClearInput& /*all*/) { setup.own_settings().clear_overrides(); },
      [](const auto& /*of the views alone*/) {}};
  std::visit(change_by, command);
  return changed;
}

void SimulatedInput::clear() {
  setup_.own_settings().clear_overrides();
  menu_blocks_ = 0;
  keys.forget();
  for (ActionView::Player& player : actions.players) player = {};
  actions.injections.clear();
  fit();
  follow_blocks();
}

void SimulatedInput::inject(std::size_t player, Action action, Vec2 value) {
  fit(player + 1);
  actions.inject(rules(), player, {value, action, Hold::injected_in_step},
                 ActionInput::Change::Plain);
}

void SimulatedInput::begin_load() {
  if (std::exchange(has_preview_, false)) setup_ = preview_;
  for (std::size_t player = 0; player < setup_.gates.player_count(); ++player) {
    while (!setup_.gates.player(player).stack.empty())
      setup_.gates.pop(player, setup_.gates.player(player).stack.back());
    setup_.gates.push(player, 0);
    setup_.gates.set_mirrored(player, false);
  }
  actions = {};
  keeps_edges_ = false;
  fit();
}

void SimulatedInput::end_load() {
  for (std::size_t index = 0; index < actions.players.size(); ++index) {
    ActionView::Player& player = actions.players[index];
    std::erase_if(player.holds, [](const Hold& hold) { return !hold.action; });
    for (const Hold& hold : player.holds)
      player.triggers.states[hold.action.id].holds += hold.is_active ? 1 : 0;
    std::erase_if(player.triggers.progress, [](const auto& each) { return !each.sequence; });
    player.triggers.flags[0] = 0;
    player.triggers.states[0] = {};
    for (Action action{1}; action.id < catalog->size(); ++action.id) {
      Triggers::State& state = player.triggers.states[action.id];
      if (player.triggers.flags[action.id] != 0 || state.next_edges != 0)
        player.triggers.watch(action);
      const ActionKind kind = (*catalog)[action].kind;
      if (kind != ActionKind::Pointer && (state.holds == 0 || kind == ActionKind::Button))
        state.value = {};
    }
    actions.end_unheld(rules(), index, false, [&](Action action) {
      return player.triggers.has(action, ActionFlag::Engaged) ||
             (player.triggers.has(action, ActionFlag::Held) &&
              !setup_.settings->of(index, action).toggle);
    });
  }
  std::erase_if(actions.injections, [](const auto& each) { return !each.hold.action; });
  actions.follow_gates(rules());
  follow_blocks();
}

}  // namespace takt::detail
