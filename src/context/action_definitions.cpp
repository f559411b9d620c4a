// `Actions`: what the actions and contexts are. Both halves need these, so each call goes to both.

#include <algorithm>

#include "context/player_access.hpp"
#include "step/names.hpp"

namespace takt {
namespace {

using detail::Core;
using detail::PlayerAccess;

// Gives whether the frontend may take the call too. Menus are this machine's own, so a network game
// has no say in them.
bool set_up(Core& core, const Command& command, bool is_ui) {
  const bool is_network = core.calls() == detail::InputSource::Calls::Refused;
  if (is_ui && is_network && !core.in_step && !core.is_setting_up) return true;
  if (core.refuses_calls()) return false;
  core.call(command);
  return true;
}

bool is_ui(Core& core, std::string_view context) {
  const auto id = core.catalog->find_context(context);
  return id && core.frontend.input.menus().is_ui(*id);
}

}  // namespace

Action Actions::define(std::string_view name, ActionKind kind, std::string_view steps) {
  const Action found = find(name);
  // A restore may have taken the definition from the simulation, and a step must not depend on
  // that.
  if (found && this->kind(found) == kind &&
      (!core_.in_step || core_.simulation.input.settings().is_defined(found)))
    return found;

  const command::DefineAction command{std::string(name), kind, std::string(steps)};
  const bool is_of_ui = is_ui(core_, detail::FullName(name).context);
  if (!is_of_ui && core_.refuses_calls()) return {};
  if (const detail::Refusal refusal = core_.catalog->define(command)) {
    core_.log.refuse("an action", *refusal);
    return {};
  }
  set_up(core_, command, is_of_ui);
  core_.follow_simulation();
  return find(name);
}

Action Actions::configure(Action action, const ActionSettings& settings) {
  const PlayerAccess player(core_, 0);
  if (!player.catalog.known(action)) {
    if (settings != ActionSettings{}) core_.log.refuse("a setting", "there is no such action");
    return action;
  }
  const ActionSettings wanted = settings;  // which may be the table's own
  const detail::ActionDefinition& definition = player.catalog[action];
  for (const SettingField& field : setting_fields()) {
    const double value = field.get(wanted);
    if (value == field.get(player.settings().games(action)) &&
        value == field.get(player.people.settings().games(action)))
      continue;
    if (const detail::Refusal refusal = detail::misfit(field, value)) {
      core_.log.refuse("a setting", *refusal);
    } else if (set_up(core_, command::SetSetting{definition.key, std::string(field.name), value},
                      player.people.menus().is_ui(definition.context))) {
      player.people.set_setting(action, field, value);
    }
  }
  return action;
}

const ActionSettings& Actions::default_settings(Action action) const {
  return PlayerAccess(core_, 0).settings().games(core_.catalog->known(action));
}

void Actions::configure_context(std::string_view context, const ActionContextSettings& settings) {
  const bool stays_ui = settings.ui && (!has_context(context) || is_ui(core_, context));
  if (!stays_ui && core_.refuses_calls()) return;
  const auto id = core_.catalog->find_or_add_context(context);
  if (!id) {
    return core_.log.refuse("configure_context", std::string(detail::Catalog::name_rule) +
                                                     ", and there are at most max_action_contexts");
  }
  ActionContextSettings checked = settings;
  checked.consume = std::min(checked.consume, Consume::Everything);
  core_.follow_simulation();
  core_.frontend.input.change_menus([&](detail::Menus& menus) { menus.configure(*id, checked); });
  set_up(core_, command::ConfigureContext{std::string(context), checked}, stays_ui);
  // One that is open, and no longer a UI context, is the simulation's from now on.
  if (!core_.in_step && core_.calls() == detail::InputSource::Calls::Carried)
    core_.share_contexts();
}

Action Actions::find(std::string_view name) const { return core_.catalog->find(name); }

bool Actions::has_context(std::string_view context) const {
  return core_.catalog->find_context(context).has_value();
}

std::size_t Actions::count() const { return core_.catalog->size() - 1; }

std::vector<Action> Actions::all() const {
  std::vector<Action> actions(count());
  for (std::size_t i = 0; i < actions.size(); ++i)
    actions[i].id = static_cast<std::uint16_t>(i + 1);
  return actions;
}

std::string_view Actions::name(Action action) const {
  return PlayerAccess(core_, 0).definition(action).name;
}

std::string_view Actions::context(Action action) const {
  return core_.catalog->contexts()[PlayerAccess(core_, 0).definition(action).context].name;
}

ActionKind Actions::kind(Action action) const {
  return PlayerAccess(core_, 0).definition(action).kind;
}

std::optional<std::string> Actions::misfit(Action action, const Binding& binding) const {
  return detail::misfit(PlayerAccess(core_, 0).definition(action), binding);
}

void Actions::log(std::string_view line) const { core_.log.write(line); }

PlayerActions& Actions::player(int index) { return core_.player(index); }

}  // namespace takt
