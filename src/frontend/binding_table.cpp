#include "frontend/binding_table.hpp"

#include <algorithm>
#include <array>

#include "input/analog.hpp"

namespace takt::detail {

void BindingTable::fit(std::size_t actions, std::size_t player_count) {
  if (player_count > players.size()) players.resize(player_count);
  for (Player& player : players) player.actions.resize(actions);
}

void BindingTable::assign(std::size_t player, Devices devices) {
  for (Player& each : players) {
    if (each.devices && each.devices->pad == devices.pad) each.devices->pad.reset();
    if (each.devices && each.devices->joystick == devices.joystick) each.devices->joystick.reset();
  }
  players[player].devices = devices;
}

const BindingTable::Choice& BindingTable::choice(std::size_t player, Action action) const {
  static const Choice none;
  return player < players.size() ? players[player].actions[action.id] : none;
}

std::span<const Binding> BindingTable::defaults(std::size_t player, Action action) const {
  const Bindings& own = choice(player, action).defaults;
  const Bindings& chosen = own ? own : choice(0, action).defaults;
  return chosen ? std::span<const Binding>(*chosen) : std::span<const Binding>();
}

std::span<const Binding> BindingTable::in_force(std::size_t player, Action action) const {
  const Bindings& overrides = choice(player, action).overrides;
  return overrides ? std::span<const Binding>(*overrides) : defaults(player, action);
}

bool BindingTable::owns(std::size_t player, Device device, int pad) const {
  const auto has_it = [&](const Player& each) {
    if (!each.devices || device == Device::Joystick)
      return each.devices && each.devices->joystick == pad;
    return device == Device::Pad ? each.devices->pad == pad : each.devices->keyboard;
  };
  if (player >= players.size() || is_elsewhere(player)) return false;
  if (player != 0 || players[0].devices) return has_it(players[player]);
  // The keyboard can be shared, so the first player keeps it.
  const auto here = std::span(players).first(people_here != 0 ? people_here : players.size());
  return (device != Device::Pad && device != Device::Joystick) ||
         std::ranges::none_of(here, has_it);
}

Refusal misfit(const ActionDefinition& action, const Binding& binding) {
  const Shape shape = shape_of(binding.parts[0].source);
  const bool is_single = binding.size == 1;
  const std::array fits{
      is_single && shape <= Shape::Notch,
      binding.size == 2 || (is_single && (shape == Shape::Half || shape == Shape::Line)),
      binding.size == 4 || shape == Shape::Plane, false, false};
  constexpr std::array takes{"a button, and takes one such as Space or Pad Right Trigger",
                             "an axis, and takes one such as A / D or Pad Left X",
                             "a stick, and takes one such as WASD or Pad Left Stick",
                             "a sequence, and takes none", "a pointer, and takes none"};
  const auto kind = static_cast<std::size_t>(action.kind);
  if (fits[kind]) return std::nullopt;
  return to_string(binding) + " does not fit: " + action.name + " is " + takes[kind];
}

Refusal misfit(const ActionDefinition& action, std::span<const Binding> bindings) {
  if (!action.key) return "there is no such action";
  if (bindings.size() > max_bindings) return "an action has at most max_bindings bindings";
  for (const Binding& binding : bindings) {
    ParsedBinding parsed = parse_binding(to_string(binding));
    if (!parsed.binding) return std::move(parsed.error);
    if (Refusal refusal = misfit(action, binding)) return refusal;
  }
  return std::nullopt;
}

}  // namespace takt::detail
