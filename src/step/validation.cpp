#include <algorithm>
#include <cmath>

#include "input/physical.hpp"
#include "step/command_fields.hpp"
#include "step/input.hpp"
#include "support/overloaded.hpp"
#include "takt/actions/actions.hpp"

namespace takt::detail {
namespace {

bool is_valid(const Command& command) {
  constexpr auto is_amount = [](double value) { return std::isfinite(value) && value >= 0; };
  const Overloaded is_in_range{
      [=](double value) { return is_amount(value); },
      [=](const std::optional<double>& value) { return is_amount(value.value_or(0)); },
      [](ActionKind kind) { return kind <= ActionKind::Pointer; },
      [](Vec2 place) { return std::isfinite(place.x) && std::isfinite(place.y); },
      [](Consume consume) { return consume <= Consume::Everything; },
      [](Device device) { return device <= Device::Touch; },
      [](const auto& /*any value will do*/) { return true; }};
  const std::uint8_t* player = player_of(command);
  bool valid = !player || *player < max_players;
  const auto check = [&](int /*id*/, const auto&... fields) {
    valid = (valid && ... && is_in_range(fields));
  };
  std::visit([&](const auto& each) { visit_fields(each, check); }, command);
  return valid;
}

bool is_valid(const ActionInput& input) {
  using Change = ActionInput::Change;
  const float limit = input.change == Change::Motion ? 1e30F : 1;
  return input.player < max_players && input.modifiers <= 3 && input.change <= Change::Motion &&
         input.form <= ActionInput::Form::Key && std::abs(input.value.x) <= limit &&
         std::abs(input.value.y) <= limit;
}

bool follows(const ActionInput& before, const ActionInput& input) {
  return input.input == before.input && input.player == before.player &&
         input.change == before.change && input.input != ActionInput::injected;
}

}  // namespace

const char* why_malformed(const StepInput& input) {
  if (!std::all_of(input.events.begin(), input.events.end(), is_well_formed))
    return "an event is not valid";
  const std::vector<ActionInput>& actions = input.actions;
  for (std::size_t i = 0; i < actions.size(); ++i) {
    if (!is_valid(actions[i])) return "an action's player or value is out of range";
    if (actions[i].continues && (i == 0 || !follows(actions[i - 1], actions[i])))
      return "an action continues an edge of another input";
  }
  std::size_t events_before = 0;
  std::size_t actions_before = 0;
  for (const PlacedCommand& each : input.commands) {
    if (!is_valid(each.command)) return "a command's player or value is out of range";
    if (each.events_before < events_before || each.events_before > input.events.size() ||
        each.actions_before < actions_before || each.actions_before > actions.size() ||
        (each.actions_before < actions.size() && actions[each.actions_before].continues)) {
      return "a command is out of place";
    }
    events_before = each.events_before;
    actions_before = each.actions_before;
  }
  return nullptr;
}

}  // namespace takt::detail
