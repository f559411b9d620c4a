#include "actions/setup.hpp"

#include <algorithm>
#include <cmath>

#include "actions/analog.hpp"
#include "input/names.hpp"

namespace takt::detail {
namespace {

using Kind = Control::Kind;

constexpr std::array<std::string_view, 8> direction_names{
    "up", "upforward", "forward", "downforward", "down", "downback", "back", "upback"};

struct FullName {
  explicit FullName(std::string_view name) {
    const std::size_t dot = name.find('.');
    if (dot != std::string_view::npos) context = name.substr(0, dot);
    action = name.substr(dot + 1);
  }
  [[nodiscard]] std::string folded() const { return fold_name(context) + "." + fold_name(action); }

  std::string_view context = Actions::default_context;
  std::string_view action;
};

bool is_name(std::string_view name) {
  const auto is_banned = [](unsigned char byte) {
    return byte < ' ' || byte == '.' || byte == ',';
  };
  return name.size() <= 100 && !fold_name(name).empty() &&
         std::none_of(name.begin(), name.end(), is_banned);
}

constexpr const char* name_rule = "a name has 1 to 100 bytes, and no comma or second dot";

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

}  // namespace

std::string to_lines(std::span<const Binding> bindings) {
  std::string lines;
  for (const Binding& binding : bindings) lines.append(to_string(binding)).append("\n");
  return lines;
}

Action ActionSetup::find(std::string_view name) const {
  const auto found = by_folded_name_.find(FullName(name).folded());
  return found == by_folded_name_.end() ? Action{} : found->second;
}

std::optional<std::size_t> ActionSetup::find_context(std::string_view name) const {
  for (std::size_t i = 0; i < contexts.size(); ++i) {
    if (contexts[i].name == name) return i;
  }
  for (std::size_t i = 0; i < contexts.size(); ++i) {
    if (fold_name(contexts[i].name) == fold_name(name)) return i;
  }
  return std::nullopt;
}

std::optional<std::size_t> ActionSetup::find_or_add_context(std::string_view name) {
  if (const auto found = find_context(name)) return found;
  if (!is_name(name) || contexts.size() == max_action_contexts) return std::nullopt;
  contexts.push_back({std::string(name), {}});
  return contexts.size() - 1;
}

std::optional<std::string> ActionSetup::misfit(Action action, const Binding& binding) const {
  const ActionDefinition& definition = actions[action.id];
  const Shape shape = shape_of(binding.parts[0].source);
  const bool is_single = binding.size == 1;
  const std::array fits{
      is_single && shape <= Shape::Notch,
      binding.size == 2 || (is_single && (shape == Shape::Half || shape == Shape::Line)),
      binding.size == 4 || shape == Shape::Plane, false};
  constexpr std::array takes{"a button, and takes one such as Space or Pad Right Trigger",
                             "an axis, and takes one such as A / D or Pad Left X",
                             "a stick, and takes one such as WASD or Pad Left Stick",
                             "a sequence, and takes none"};
  const auto kind = static_cast<std::size_t>(definition.kind);
  if (fits[kind]) return std::nullopt;
  return to_string(binding) + " does not fit: " + definition.name + " is " + takes[kind];
}

std::span<const Binding> ActionSetup::default_bindings(std::size_t player, Action action) const {
  const auto& own = players[player].actions[action.id].defaults;
  const auto& chosen = own ? own : players[0].actions[action.id].defaults;
  return chosen ? std::span<const Binding>(*chosen) : std::span<const Binding>();
}

std::span<const Binding> ActionSetup::bindings(std::size_t player, Action action) const {
  const auto& overrides = players[player].actions[action.id].overrides;
  return overrides ? std::span<const Binding>(*overrides) : default_bindings(player, action);
}

bool ActionSetup::owns(std::size_t player, Device device, int pad) const {
  const auto has_it = [&](const PlayerSetup& each) {
    return each.devices &&
           (device == Device::Pad ? each.devices->pad == pad : each.devices->keyboard);
  };
  if (player != device_player || players[player].devices) return has_it(players[player]);
  // The keyboard can be shared, so the first player keeps it.
  return device != Device::Pad || std::none_of(players.begin(), players.end(), has_it);
}

void ActionSetup::add_players(std::size_t count) {
  if (players.size() >= count) return;
  players.resize(count, {.actions = std::vector<PlayerSetup::Choices>(actions.size())});
  for (Action action{1}; action.id < actions.size(); ++action.id) derive_settings(action);
}

void ActionSetup::begin_network_game(std::size_t count, std::size_t local) {
  add_players(count);
  players.resize(count);
  device_player = local;
  is_networked = true;
  for (PlayerSetup& player : players) {
    player.local_stack = player.stack;
    std::erase_if(player.stack, [&](std::size_t context) { return contexts[context].settings.ui; });
    player.timing_scale = 1;
    for (PlayerSetup::Choices& choices : player.actions) choices.overridden_settings = 0;
  }
  for (Action action{1}; action.id < actions.size(); ++action.id) derive_settings(action);
}

void ActionSetup::sort_stacks() {
  const auto is_below = [&](std::size_t a, std::size_t b) {
    return contexts[a].settings.priority < contexts[b].settings.priority;
  };
  for (PlayerSetup& player : players) {
    for (std::vector<std::size_t>* stack : {&player.stack, &player.local_stack}) {
      for (auto next = stack->begin(); next != stack->end(); ++next)
        std::rotate(std::upper_bound(stack->begin(), next, *next, is_below), next, next + 1);
    }
  }
}

std::optional<std::string> ActionSetup::apply(const Control& control, bool is_local) {
  if (control.player >= max_players) return "there is no such player";
  if (!std::isfinite(control.value) || !std::isfinite(control.second_value)) {
    return control.text + (control.text.empty() ? "the value" : "") + " must be finite";
  }
  add_players(control.player + 1U);
  PlayerSetup& player = players[control.player];
  if (control.kind == Kind::DefineAction) return define(control);
  if (control.kind == Kind::AssignDevices) return assign(control);
  if (control.kind == Kind::SetMirrored) {
    player.mirrored = control.value != 0;
    return std::nullopt;
  }
  if (control.kind == Kind::SetTimingScale) {
    player.timing_scale = std::clamp(control.value, 1.0, 10.0);
    return std::nullopt;
  }
  if (control.kind <= Kind::PopContext) return change_context(control, is_local);

  if (control.id == 0 || control.id >= actions.size()) return "there is no such action";
  PlayerSetup::Choices& choices = player.actions[static_cast<std::size_t>(control.id)];
  if (control.kind == Kind::SetBindings) return set_bindings(control, choices.defaults);
  if (control.kind == Kind::OverrideBindings) return set_bindings(control, choices.overrides);
  if (control.kind == Kind::ResetBindings) choices.overrides.reset();
  if (control.kind == Kind::SetSetting || control.kind == Kind::OverrideSetting)
    return set_setting(control);
  return std::nullopt;
}

// `text` is the name, and a sequence's steps on a second line.
ActionSetup::Refusal ActionSetup::define(const Control& control) {
  std::string_view rest = control.text;
  const FullName name(take_until(rest, '\n'));
  if (!is_name(name.action) || !is_name(name.context)) return name_rule;
  if (control.id > static_cast<std::uint64_t>(ActionKind::Sequence)) return "there is no such kind";
  if (const auto found = by_folded_name_.find(name.folded()); found != by_folded_name_.end()) {
    if (actions[found->second.id].kind == static_cast<ActionKind>(control.id)) return std::nullopt;
    return name.folded() + " is another kind of action";
  }
  if (actions.size() > max_actions) return "there are max_actions actions already";
  ActionDefinition definition{
      std::string(name.action), 0, static_cast<ActionKind>(control.id), {}, {}, {}};
  if (definition.kind == ActionKind::Sequence) {
    if (Refusal refusal = parse_steps(rest, definition.steps)) return refusal;
  }
  const auto context = find_or_add_context(name.context);
  if (!context) return "there are max_action_contexts contexts already";
  definition.context = *context;

  const Action action{static_cast<std::uint16_t>(actions.size())};
  for (const SequenceStep step : definition.steps) {
    std::vector<Action>& sequences = actions[step.action.id].sequences;
    if (sequences.empty() || sequences.back() != action) sequences.push_back(action);
    derive_settings(step.action);
  }
  by_folded_name_[name.folded()] = action;
  actions.push_back(std::move(definition));
  for (PlayerSetup& player : players) player.actions.emplace_back();
  derive_settings(action);
  return std::nullopt;
}

ActionSetup::Refusal ActionSetup::parse_steps(std::string_view text,
                                              std::vector<SequenceStep>& steps) const {
  do {
    const std::string_view piece = take_until(text, ',');
    const std::string folded = fold_name(piece);
    SequenceStep step{find(piece), Direction::Centre};
    for (std::size_t i = 0; i < direction_names.size() && !step.action; ++i) {
      if (!folded.ends_with(direction_names[i])) continue;
      step = {find(folded.substr(0, folded.size() - direction_names[i].size())),
              static_cast<Direction>(i)};
    }
    const ActionKind kind = actions[step.action.id].kind;
    const bool fits = step.direction == Direction::Centre ? kind == ActionKind::Button
                                                          : kind == ActionKind::Stick;
    if (!step.action || !fits) {
      return std::string("\"").append(piece).append(
          "\" is neither a button, nor a stick and a direction such as down-forward");
    }
    if (steps.size() == max_sequence_steps) return "a sequence has at most 8 steps";
    steps.push_back(step);
  } while (!text.empty());
  return std::nullopt;
}

ActionSetup::Refusal ActionSetup::set_bindings(const Control& control,
                                               std::optional<std::vector<Binding>>& target) {
  std::vector<Binding> parsed;
  for (std::string_view lines = control.text; !lines.empty();) {
    const auto [binding, error] = parse_binding(take_until(lines, '\n'));
    if (!binding) return error;
    if (Refusal refusal = misfit({static_cast<std::uint16_t>(control.id)}, *binding))
      return refusal;
    if (parsed.size() == max_bindings) return "an action has at most max_bindings bindings";
    parsed.push_back(*binding);
  }
  if (!parsed.empty()) actions[static_cast<std::size_t>(control.id)].was_ever_bound = true;
  target = std::move(parsed);
  return std::nullopt;
}

ActionSetup::Refusal ActionSetup::set_setting(const Control& control) {
  const auto fields = setting_fields();
  const auto field = std::find_if(fields.begin(), fields.end(),
                                  [&](auto& each) { return each.name == control.text; });
  if (field == fields.end()) return "there is no such setting";
  if (control.value < 0) return control.text + " must not be negative";
  if (field->type == SettingField::Type::Choice && control.value > field->max)
    return control.text + " is not one of its choices";
  const double value = std::clamp(control.value, field->min, field->max);
  const Action action{static_cast<std::uint16_t>(control.id)};
  ActionSettings& games = actions[action.id].settings;
  if (control.kind == Kind::SetSetting) {
    field->set(games, value);
  } else {
    PlayerSetup::Choices& choices = players[control.player].actions[action.id];
    const std::uint32_t bit = 1U << (field - fields.begin());
    field->set(choices.settings, value);
    choices.overridden_settings &= ~bit;
    if (field->get(choices.settings) != field->get(games)) choices.overridden_settings |= bit;
  }
  derive_settings(action);
  return std::nullopt;
}

void ActionSetup::derive_settings(Action action) {
  for (PlayerSetup& player : players) {
    PlayerSetup::Choices& choices = player.actions[action.id];
    std::uint32_t overridden = choices.overridden_settings;
    for (const SettingField& field : setting_fields()) {
      if (overridden % 2 == 0) field.set(choices.settings, field.get(actions[action.id].settings));
      overridden /= 2;
    }
    const ActionSettings& settings = choices.settings;
    has_toggles = has_toggles || settings.toggle;
    choices.is_simple = actions[action.id].kind == ActionKind::Button &&
                        actions[action.id].sequences.empty() &&
                        settings.trigger == Trigger::Press && !settings.toggle &&
                        settings.buffer.seconds == 0 && settings.buffer_clock == Clock::Game;
  }
}

ActionSetup::Refusal ActionSetup::change_context(const Control& control, bool is_local) {
  const bool configures = control.kind == Kind::ConfigureContext;
  const auto context = configures ? find_or_add_context(control.text) : find_context(control.text);
  if (!context && configures)
    return std::string(name_rule) + ", and there are at most max_action_contexts";
  if (!context) {
    std::vector<std::string> names;
    for (const ContextDefinition& each : contexts) names.push_back(each.name);
    return unknown_name(control.text, "a context", names);
  }
  if (configures) {
    contexts[*context].settings = {static_cast<int>(std::clamp(control.value, -1e9, 1e9)),
                                   static_cast<Consume>(std::min<std::uint64_t>(control.id, 2)),
                                   control.second_value != 0};
  } else {
    const auto change = [&](std::vector<std::size_t>& stack) {
      std::erase(stack, *context);
      if (control.kind == Kind::PushContext) stack.push_back(*context);
    };
    change(players[control.player].local_stack);
    if (!is_local) change(players[control.player].stack);
  }
  sort_stacks();
  return std::nullopt;
}

// `id` is one more than the pad, or 0.
ActionSetup::Refusal ActionSetup::assign(const Control& control) {
  if (control.id > max_pads) return "pads are numbered from 0 to 15";
  Devices devices{.keyboard = control.value != 0};
  if (control.id != 0) devices.pad = static_cast<int>(control.id) - 1;
  for (PlayerSetup& player : players) {
    if (player.devices && player.devices->pad == devices.pad) player.devices->pad.reset();
  }
  players[control.player].devices = devices;
  return std::nullopt;
}

}  // namespace takt::detail
