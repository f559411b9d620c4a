// The calls that change the setup. Each is a control, so that it reaches steps in its place.

#include <algorithm>

#include "actions/player_access.hpp"

namespace takt {
namespace {

using detail::access;
using Kind = Control::Kind;

void submit_settings(const detail::PlayerAccess& player, Kind kind, Action action,
                     const ActionSettings& current, const ActionSettings& wanted) {
  for (const SettingField& field : setting_fields()) {
    const double value = field.get(wanted);
    if (value == field.get(current)) continue;
    player.submit({.kind = kind, .value = value, .id = action.id, .text = std::string(field.name)});
  }
}

}  // namespace

bool PlayerActions::bind(Action action, const Binding& binding) {
  return bind(action, to_string(binding));
}

bool PlayerActions::bind(Action action, std::string_view text) {
  const auto [binding, error] = parse_binding(text);
  if (!binding) {
    system_.around.log.refuse("a binding", error);
    return false;
  }
  return bind(action, std::span(&*binding, 1));
}

bool PlayerActions::bind(Action action, std::span<const Binding> bindings) {
  const auto player = access(system_, index_);
  const bool has_own = player.exists() && player.setup().actions[player.known(action).id].defaults;
  std::vector<Binding> all;
  if (has_own)
    all.assign(player.default_bindings(action).begin(), player.default_bindings(action).end());
  const std::size_t before = all.size();
  for (const Binding& binding : bindings) {
    if (all.size() > max_bindings) break;
    if (std::find(all.begin(), all.end(), binding) == all.end()) all.push_back(binding);
  }
  return all.size() == before || set_default_bindings(action, all);
}

bool PlayerActions::set_default_bindings(Action action, std::span<const Binding> bindings) {
  return access(system_, index_)
      .submit({.kind = Kind::SetBindings, .id = action.id, .text = detail::to_lines(bindings)});
}

bool PlayerActions::override_bindings(Action action, std::span<const Binding> bindings) {
  const auto player = access(system_, index_);
  const auto defaults = player.default_bindings(action);
  if (std::equal(bindings.begin(), bindings.end(), defaults.begin(), defaults.end())) {
    return player.submit({.kind = Kind::ResetBindings, .id = action.id});
  }
  return player.submit(
      {.kind = Kind::OverrideBindings, .id = action.id, .text = detail::to_lines(bindings)});
}

void PlayerActions::unbind(Action action) {
  if (set_default_bindings(action, {})) override_bindings(action, {});
}

std::span<const Binding> PlayerActions::bindings(Action action) const {
  const auto player = access(system_, index_);
  return player.exists() ? system_.setup.bindings(player.index, player.known(action))
                         : player.default_bindings(action);
}

bool PlayerActions::has_overridden_bindings(Action action) const {
  const auto player = access(system_, index_);
  return player.exists() && player.setup().actions[player.known(action).id].overrides;
}

const ActionSettings& PlayerActions::settings(Action action) const {
  const auto player = access(system_, index_);
  return player.exists() ? player.chosen().actions[player.known(action).id].settings
                         : player.definition(action).settings;
}

void PlayerActions::override_settings(Action action, const ActionSettings& settings) {
  submit_settings(access(system_, index_), Kind::OverrideSetting, action,
                  ActionSettings(this->settings(action)), ActionSettings(settings));
}

void PlayerActions::set_timing_scale(double scale) {
  if (scale == timing_scale() || !system_.around.log.accepts("set_timing_scale", scale)) return;
  access(system_, index_).submit({.kind = Kind::SetTimingScale, .value = scale});
}

double PlayerActions::timing_scale() const { return access(system_, index_).chosen().timing_scale; }

void PlayerActions::reset(Action action) {
  const auto player = access(system_, index_);
  if (has_overridden_bindings(action))
    player.submit({.kind = Kind::ResetBindings, .id = action.id});
  override_settings(action, player.definition(action).settings);
}

void PlayerActions::reset_all() {
  for (const Action action : system_.first.all()) reset(action);
  set_timing_scale(1);
}

void PlayerActions::push(std::string_view context) {
  const auto player = access(system_, index_);
  const std::vector<std::size_t>& stack = player.stack();
  if (!stack.empty() && system_.setup.find_context(context) == stack.back()) return;
  player.submit({.kind = Kind::PushContext, .text = std::string(context)});
}

void PlayerActions::pop(std::string_view context) {
  if (system_.setup.find_context(context) && !is_active(context)) return;
  access(system_, index_).submit({.kind = Kind::PopContext, .text = std::string(context)});
}

bool PlayerActions::is_active(std::string_view context) const {
  const std::vector<std::size_t>& stack = access(system_, index_).stack();
  return std::find(stack.begin(), stack.end(), system_.setup.find_context(context)) != stack.end();
}

void PlayerActions::assign(Devices devices) {
  const bool is_pad = devices.pad >= 0;
  const std::uint64_t pad = !devices.pad ? 0
                            : is_pad     ? static_cast<std::uint64_t>(*devices.pad) + 1
                                         : max_pads + 1;
  access(system_, index_)
      .submit({.kind = Kind::AssignDevices, .value = devices.keyboard ? 1.0 : 0.0, .id = pad});
}

std::optional<Devices> PlayerActions::devices() const {
  return access(system_, index_).setup().devices;
}

void PlayerActions::inject(Action action, Vec2 value) {
  access(system_, index_)
      .submit({.kind = Kind::Inject, .value = value.x, .second_value = value.y, .id = action.id});
}

void PlayerActions::set_mirrored(bool mirrored) {
  const auto player = access(system_, index_);
  if (mirrored != player.setup().mirrored)
    player.submit({.kind = Kind::SetMirrored, .value = mirrored ? 1.0 : 0.0});
}

Action Actions::define(std::string_view name, ActionKind kind, std::string_view steps) {
  if (const Action found = find(name); found && this->kind(found) == kind) return found;
  std::string text(name);
  std::replace(text.begin(), text.end(), '\n', ',');  // which is refused, as a line end must be
  text.append("\n").append(steps);
  const bool defined = access(system_, 0)
                           .submit({.kind = Kind::DefineAction,
                                    .id = static_cast<std::uint64_t>(kind),
                                    .text = std::move(text)});
  return defined ? find(name) : Action{};
}

Action Actions::configure(Action action, const ActionSettings& settings) {
  submit_settings(access(system_, 0), Kind::SetSetting, action,
                  ActionSettings(default_settings(action)), ActionSettings(settings));
  return action;
}

const ActionSettings& Actions::default_settings(Action action) const {
  return access(system_, 0).definition(action).settings;
}

void Actions::configure_context(std::string_view context, const ActionContextSettings& settings) {
  access(system_, 0)
      .submit({.kind = Kind::ConfigureContext,
               .value = static_cast<double>(settings.priority),
               .second_value = settings.ui ? 1.0 : 0.0,
               .id = static_cast<std::uint64_t>(settings.consume),
               .text = std::string(context)});
}

Action Actions::find(std::string_view name) const { return system_.setup.find(name); }

bool Actions::has_context(std::string_view context) const {
  return system_.setup.find_context(context).has_value();
}

std::size_t Actions::count() const { return system_.setup.actions.size() - 1; }

std::vector<Action> Actions::all() const {
  std::vector<Action> actions(count());
  for (std::size_t i = 0; i < actions.size(); ++i)
    actions[i].id = static_cast<std::uint16_t>(i + 1);
  return actions;
}

std::string_view Actions::name(Action action) const {
  return access(system_, 0).definition(action).name;
}

std::string_view Actions::context(Action action) const {
  return system_.setup.contexts[access(system_, 0).definition(action).context].name;
}

ActionKind Actions::kind(Action action) const { return access(system_, 0).definition(action).kind; }

std::optional<std::string> Actions::misfit(Action action, const Binding& binding) const {
  return system_.setup.misfit(access(system_, 0).known(action), binding);
}

PlayerActions& Actions::player(int index) { return system_.player(index); }

std::optional<int> Actions::join_on_press() {
  const auto first_who = [&](auto condition) -> std::optional<int> {
    for (int index = 0; index < max_players; ++index) {
      if (condition(player(index), player(index).devices().value_or(Devices{}))) return index;
    }
    return std::nullopt;
  };

  for (const Event& event : system_.around.input.raw().events()) {
    if (event.type != EventType::Down) continue;
    const bool is_pad = event.button.device() == Device::Pad;
    if (first_who([&](PlayerActions&, Devices own) {
          return is_pad ? own.pad == event.pad : own.keyboard;
        }))
      continue;
    auto index =
        first_who([&](PlayerActions& each, Devices) { return is_pad && each.has_lost_pad(); });
    if (!index) index = first_who([](PlayerActions&, Devices own) { return own == Devices{}; });
    if (!index) break;
    Devices devices = player(*index).devices().value_or(Devices{});
    is_pad ? void(devices.pad = event.pad) : void(devices.keyboard = true);
    player(*index).assign(devices);
    return index;
  }
  return std::nullopt;
}

}  // namespace takt
