// What a player has chosen: bindings, settings and devices. These are the frontend's.

#include <algorithm>
#include <cmath>

#include "context/player_access.hpp"

namespace takt {
namespace {

using detail::BindingTable;
using detail::PlayerAccess;

bool set_bindings(const PlayerAccess& player, Action action,
                  BindingTable::Bindings BindingTable::Choice::*which,
                  std::span<const Binding> bindings, bool is_none = false) {
  if (const detail::Refusal refusal = detail::misfit(player.definition(action), bindings)) {
    player.core.log.refuse("a binding", *refusal);
    return false;
  }
  if (which == &BindingTable::Choice::overrides && !player.core.reaches_choices()) return true;
  BindingTable::Bindings list;
  if (!is_none) list.emplace(bindings.begin(), bindings.end());
  player.people.set_bindings(player.person(), action, which, std::move(list));
  for (const Binding& each : bindings) {
    const Source source = each.parts[0].source;
    if (source >= Analog::GyroX && source <= Analog::Gyro)
      player.core.frontend.events.start_gyros();
  }
  player.core.show();
  return true;
}

}  // namespace

bool PlayerActions::bind(Action action, const Binding& binding) {
  return bind(action, std::span(&binding, 1));
}

bool PlayerActions::bind(Action action, std::string_view text) {
  const auto [binding, error] = parse_binding(text);
  if (!binding) core_.log.refuse("a binding", error);
  return binding && bind(action, *binding);
}

bool PlayerActions::bind(Action action, std::span<const Binding> bindings) {
  const PlayerAccess player(core_, index_);
  std::vector<Binding> all = player.people.bindings()
                                 .choice(player.person(), player.catalog.known(action))
                                 .defaults.value_or(std::vector<Binding>());
  const std::size_t before = all.size();
  for (const Binding& binding : bindings) {
    if (all.size() > max_bindings) break;
    if (std::find(all.begin(), all.end(), binding) == all.end()) all.push_back(binding);
  }
  return all.size() == before || set_default_bindings(action, all);
}

bool PlayerActions::set_default_bindings(Action action, std::span<const Binding> bindings) {
  return set_bindings({core_, index_}, action, &BindingTable::Choice::defaults, bindings);
}

bool PlayerActions::override_bindings(Action action, std::span<const Binding> bindings) {
  const PlayerAccess player(core_, index_);
  const auto defaults =
      player.people.bindings().defaults(player.person(), player.catalog.known(action));
  const bool is_default =
      std::equal(bindings.begin(), bindings.end(), defaults.begin(), defaults.end());
  return set_bindings(player, action, &BindingTable::Choice::overrides, bindings, is_default);
}

void PlayerActions::unbind(Action action) {
  if (set_default_bindings(action, {})) override_bindings(action, {});
}

std::span<const Binding> PlayerActions::bindings(Action action) const {
  const PlayerAccess player(core_, index_);
  return player.people.bindings().in_force(player.person(), player.catalog.known(action));
}

bool PlayerActions::has_overridden_bindings(Action action) const {
  const PlayerAccess player(core_, index_);
  return player.people.bindings()
      .choice(player.person(), player.catalog.known(action))
      .overrides.has_value();
}

const ActionSettings& PlayerActions::settings(Action action) const {
  const PlayerAccess player(core_, index_);
  return player.settings().of(player.settings_index(), player.catalog.known(action));
}

// In a step it is a rule of the game too, which every machine and every replay must follow.
void PlayerActions::override_settings(Action action, const ActionSettings& settings) {
  const PlayerAccess player(core_, index_);
  const ActionSettings wanted = settings;  // which may be the table's own
  for (const SettingField& field : setting_fields()) {
    const double value = field.get(wanted);
    if (value == field.get(this->settings(action))) continue;
    const detail::Refusal refusal =
        player.catalog.known(action) ? detail::misfit(field, value) : "there is no such action";
    if (refusal) {
      core_.log.refuse("a setting", *refusal);
      continue;
    }
    std::optional<double> own = std::clamp(value, field.min, field.max);
    if (own == field.get(player.settings().games(action))) own.reset();
    if (core_.in_step) {
      core_.call(command::OverrideSetting{player.player(), player.catalog[action].key,
                                          std::string(field.name), own});
    }
    if (core_.reaches_choices())
      player.people.override_setting(player.acting_person(), action, field, own);
  }
  core_.show();
}

void PlayerActions::set_timing_scale(double scale) {
  if (scale == timing_scale() || !core_.log.accepts("set_timing_scale", scale)) return;
  const PlayerAccess player(core_, index_);
  if (core_.in_step) core_.call(command::SetTimingScale{player.player(), scale});
  if (core_.reaches_choices()) player.people.set_timing_scale(player.acting_person(), scale);
  core_.show();
}

double PlayerActions::timing_scale() const {
  const PlayerAccess player(core_, index_);
  return player.settings().timing_scale(player.settings_index());
}

void PlayerActions::set_default_timing_scale(double scale) {
  if (!core_.log.accepts("set_default_timing_scale", scale)) return;
  const bool follows = timing_scale() == default_timing_scale();
  const PlayerAccess player(core_, index_);
  player.people.set_default_timing_scale(player.acting_person(), std::clamp(scale, 1.0, 10.0));
  if (follows) set_timing_scale(scale);
}

double PlayerActions::default_timing_scale() const {
  const PlayerAccess player(core_, index_);
  const auto& people = player.people.bindings().players;
  return player.acting_person() < people.size()
             ? people[player.acting_person()].default_timing_scale
             : 1;
}

void PlayerActions::reset_all() {
  for (const Action action : core_.actions.all()) {
    if (has_overridden_bindings(action))
      set_bindings({core_, index_}, action, &BindingTable::Choice::overrides, {}, true);
    override_settings(action, core_.actions.default_settings(action));
  }
  set_timing_scale(default_timing_scale());
}

void PlayerActions::assign(Devices devices) {
  if (devices.pad && (*devices.pad < 0 || *devices.pad >= max_pads))
    return core_.log.refuse("assign", "pads are numbered from 0 to 15");
  if (devices.joystick && (*devices.joystick < 0 || *devices.joystick >= max_joysticks))
    return core_.log.refuse("assign", "joysticks are numbered from 0 to 7");
  const PlayerAccess player(core_, index_);
  if (core_.reaches_choices()) player.people.assign(player.person(), devices);
  core_.show();
}

void PlayerActions::set_pointer_view(const PointerView& view) {
  if (!std::isfinite(view.origin.x + view.origin.y + view.scale.x + view.scale.y))
    return core_.log.refuse("set_pointer_view", "the values must be finite");
  const PlayerAccess player(core_, index_);
  if (core_.reaches_choices()) player.people.set_pointer_view(player.person(), view);
}

std::optional<Devices> PlayerActions::devices() const {
  const PlayerAccess player(core_, index_);
  return player.people.bindings().devices(player.person());
}

bool PlayerActions::has_lost_pad() const {
  const std::optional<Devices> own = devices();
  return own && ((own->pad && !core_.input.pad_connected(*own->pad)) ||
                 (own->joystick && !core_.input.joystick_connected(*own->joystick)));
}

std::optional<int> Actions::join_on_press() {
  if (!core_.reaches_choices()) return std::nullopt;
  const auto first_who = [&](auto condition) -> std::optional<int> {
    for (int index = 0; index < max_players; ++index) {
      if (condition(player(index), player(index).devices().value_or(Devices{}))) return index;
    }
    return std::nullopt;
  };

  const InputReader& input = core_.input.raw();
  for (const Event& event : input.events()) {
    if (event.type != EventType::Down) continue;
    const Device device = event.button.device();
    const auto unit = device == Device::Pad        ? &Devices::pad
                      : device == Device::Joystick ? &Devices::joystick
                                                   : nullptr;
    const auto has_it_or_its_twin = [&](PlayerActions& /*each*/, Devices own) {
      constexpr double same_moment = 0.02;
      if (!unit) return own.keyboard;
      const std::optional<int> number = own.*unit;
      return number &&
             input.since_pressed(event.button.on_unit(*number)).value_or(1) <= same_moment;
    };
    if (first_who(has_it_or_its_twin) ||
        first_who([&](PlayerActions&, Devices own) { return unit && own.*unit == event.pad; }))
      continue;
    auto index = first_who(
        [&](PlayerActions& each, Devices own) { return unit && own.*unit && each.has_lost_pad(); });
    if (!index) index = first_who([](PlayerActions&, Devices own) { return own == Devices{}; });
    if (!index) break;
    Devices devices = player(*index).devices().value_or(Devices{});
    if (unit) devices.*unit = event.pad;
    if (!unit) devices.keyboard = true;
    player(*index).assign(devices);
    return index;
  }
  return std::nullopt;
}

}  // namespace takt
