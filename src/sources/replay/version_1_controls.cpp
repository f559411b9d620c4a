#include "sources/replay/version_1_controls.hpp"

#include <algorithm>
#include <limits>

namespace takt::replay {
namespace {

using detail::BindingTable;
using detail::Menus;
using detail::Physical;
using Change = ActionInput::Change;
using OldKind = OldControl::Kind;

// Nothing if a line is no binding.
BindingTable::Bindings parse_lines(std::string_view lines) {
  std::vector<Binding> bindings;
  while (!lines.empty() && bindings.size() <= max_bindings) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    const std::optional<Binding> binding = parse_binding(line).binding;
    if (!binding) return std::nullopt;
    bindings.push_back(*binding);
  }
  return bindings;
}

Vec2 value_of(const OldControl& old, ActionKind kind, double limit) {
  const auto part = [&](double value) {
    return static_cast<float>(std::clamp(value, -limit, limit));
  };
  return Vec2{part(old.value), kind == ActionKind::Stick ? part(old.second_value) : 0} + Vec2{};
}

}  // namespace

const StepInput& OldFrontend::translate(std::span<const Event> events,
                                        std::span<const OldControl> controls) {
  input_.clear();
  if (events.empty() && controls.empty()) return input_;
  people_.open(clock_.steps_clock);
  std::size_t next = 0;
  for (const OldControl& control : controls) {
    for (; next < control.events_before; ++next) add_event(events[next]);
    if (control.player < max_players) add_control(control);
    collect();
  }
  for (; next < events.size(); ++next) add_event(events[next]);
  people_.close();
  return input_;
}

void OldFrontend::collect() {
  no_steps_.fit();
  collected_.clear();
  people_.take(no_steps_, std::numeric_limits<double>::infinity(), collected_);
  // Steps of version 1 saw every raw event, so those go on as they were recorded.
  collected_.events.clear();
  for (PlacedCommand& each : collected_.commands) each.events_before = 0;
  input_.append(collected_);
}

void OldFrontend::add_event(const Event& old) {
  Event event = old;
  event.blocked = old.blocked && !old.quiet;  // version 1 marked every quiet press as blocked
  const bool is_axis = old.type == EventType::PadAxis;
  if (is_axis && old.quiet && !old.paused) people_.note_jump();
  people_.admit(event);
  const std::size_t first = input_.actions.size();
  collect();
  input_.events.push_back(old);

  // Steps choose by contexts that this frontend may not know of.
  for (ActionInput& action : std::span(input_.actions).subspan(first))
    action.is_held = action.is_held || (old.paused && old.type == EventType::Down);
  // After a restore in a step, an event may end what this frontend has long seen end.
  if (!old.cancelled || (!is_axis && old.type != EventType::Up)) return;
  const Physical physical = is_axis ? Physical::of_channel(detail::channel_of(old.axis), old.pad)
                                    : Physical::of_button(old.button, old.key);
  if (is_axis && detail::state_of(physical.channel, people_.keys.axes[old.pad]) != Vec2{}) return;
  for (std::uint8_t player = 0; player < people_.actions.players.size(); ++player)
    input_.actions.push_back({{}, {}, physical.number(), player, 0, Change::CutOff});
}

void OldFrontend::add_control(const OldControl& old) {
  if (old.kind <= OldKind::SetClockParent) return add_time_control(old);
  people_.fit(old.player + 1U);
  const std::size_t person = people_.seats().person_of(old.player);
  switch (old.kind) {
    case OldKind::Block:  // which held back what steps inject too, as only the simulation's own
                          // does
    case OldKind::Unblock:
      return input_.add(command::SetBlocked{old.kind == OldKind::Block});
    case OldKind::JoinNetwork:
      return join_network(static_cast<std::size_t>(std::min<std::uint64_t>(old.id, old.player)));
    case OldKind::LeaveNetwork:
      for (std::uint8_t player = 0; player < people_.actions.players.size(); ++player)
        input_.add(command::CutOff{player});
      return people_.sit_at(detail::Seats(local_player_), false);
    case OldKind::DefineAction: {
      const std::size_t end = std::min(old.text.find('\n'), old.text.size());
      const command::DefineAction define{old.text.substr(0, end),
                                         static_cast<ActionKind>(old.id % 4),
                                         old.text.substr(std::min(end + 1, old.text.size()))};
      if (!catalog_.define(define)) input_.add(define);
      return people_.fit();
    }
    case OldKind::ConfigureContext:
    case OldKind::PushContext:
    case OldKind::PopContext:
      return add_context_control(old);
    case OldKind::AssignDevices: {
      Devices devices{.keyboard = old.value != 0};
      if (old.id >= 1 && old.id <= max_pads) devices.pad = static_cast<int>(old.id) - 1;
      return people_.assign(person, devices);
    }
    case OldKind::SetTimingScale:
      return people_.set_timing_scale(person, std::max(old.value, 1.0));
    case OldKind::SetMirrored:
      return input_.add(command::SetMirrored{old.player, old.value != 0});
    case OldKind::Message:
      return input_.add(command::Message{old.player, old.text});
    default:
      if (old.id == 0 || old.id >= catalog_.size()) return;
      const Action action{static_cast<std::uint16_t>(old.id)};
      old.kind <= OldKind::Inject ? add_action_control(old, action)
                                  : add_remote_control(old, action);
  }
}

void OldFrontend::add_time_control(const OldControl& old) {
  if (std::min({old.value, old.seconds, old.second_value}) < 0 && old.kind != OldKind::SetStepRate)
    return;
  const auto clock = static_cast<Clock>(old.id);
  switch (old.kind) {
    case OldKind::SetScale:
      return input_.add(command::SetScale{old.value});
    case OldKind::SetStepRate:
      return input_.add(command::SetStepRate{
          static_cast<int>(std::clamp<double>(old.value, min_step_rate, max_step_rate))});
    case OldKind::HitStop:
      return input_.add(command::HitStop{old.seconds});
    case OldKind::SlowMotion:
      return input_.add(command::SlowMotion{old.value, old.seconds, old.second_value});
    case OldKind::EndEffect:
      return input_.add(command::EndEffect{old.id});
    case OldKind::SetClockScale:
      return input_.add(command::SetClockScale{clock, old.value});
    case OldKind::PauseClock:
      return input_.add(command::PauseClock{clock, old.value != 0});
    case OldKind::HitStopClock:
      return input_.add(command::HitStopClock{clock, old.value});
    default:
      const auto parent = static_cast<std::uint64_t>(std::min(old.value, 0x1p53));
      return input_.add(command::SetClockParent{clock, static_cast<Clock>(parent)});
  }
}

void OldFrontend::add_context_control(const OldControl& old) {
  const auto context = catalog_.find_or_add_context(old.text);
  if (!context) return;
  people_.fit();
  const std::size_t person = people_.seats().person_of(old.player);
  const ContextName name(old.text);
  if (old.kind == OldKind::ConfigureContext) {
    const ActionContextSettings settings{static_cast<int>(std::clamp(old.value, -1e9, 1e9)),
                                         static_cast<Consume>(std::min<std::uint64_t>(old.id, 2)),
                                         old.second_value != 0};
    input_.add(command::ConfigureContext{old.text, settings});
    people_.change_menus([&](Menus& menus) { menus.configure(*context, settings); });
  } else if (old.kind == OldKind::PushContext) {
    if (!people_.menus().is_ui(*context)) input_.add(command::PushContext{old.player, name});
    people_.change_menus([&](Menus& menus) { menus.push(person, *context, false); });
  } else {
    if (!people_.menus().is_ui(*context)) input_.add(command::PopContext{old.player, name});
    // Steps push gameplay contexts unseen, so this frontend keeps none from them by a pop.
    if (*context != 0) people_.change_menus([&](Menus& menus) { menus.pop(person, *context); });
  }
}

void OldFrontend::add_action_control(const OldControl& old, Action action) {
  const std::size_t person = people_.seats().person_of(old.player);
  if (old.kind == OldKind::Inject)
    return people_.inject(person, action, value_of(old, catalog_[action].kind, 1));
  if (old.kind == OldKind::ResetBindings)
    return people_.set_bindings(person, action, &BindingTable::Choice::overrides, std::nullopt);
  if (old.kind == OldKind::SetBindings || old.kind == OldKind::OverrideBindings) {
    BindingTable::Bindings bindings = parse_lines(old.text);
    if (!bindings || detail::misfit(catalog_[action], *bindings)) return;
    const auto which = old.kind == OldKind::SetBindings ? &BindingTable::Choice::defaults
                                                        : &BindingTable::Choice::overrides;
    return people_.set_bindings(person, action, which, std::move(bindings));
  }
  const SettingField* field = detail::find_setting(old.text);
  if (!field || detail::misfit(*field, old.value)) return;
  if (old.kind == OldKind::SetSetting) {
    input_.add(command::SetSetting{catalog_[action].key, old.text, old.value});
    return people_.set_setting(action, *field, old.value);
  }
  const bool is_games = old.value == field->get(people_.settings().games(action));
  people_.override_setting(person, action, *field,
                           is_games ? std::nullopt : std::optional(old.value));
}

// The players of a network game sent their actions' values, with no bindings to resolve.
void OldFrontend::add_remote_control(const OldControl& old, Action action) {
  const detail::ActionDefinition& definition = catalog_[action];
  if (old.kind == OldKind::RemoteEnd)
    return input_.add(command::CutOff{old.player, {}, definition.key});
  const Change change = old.kind == OldKind::RemoteValue    ? Change::Plain
                        : old.kind == OldKind::RemoteQuiet  ? Change::Quiet
                        : old.kind == OldKind::RemoteCancel ? Change::CutOff
                                                            : Change::Motion;
  input_.actions.push_back(
      {.action = definition.key,
       .value = value_of(old, definition.kind, change == Change::Motion ? 1e9 : 1),
       .player = old.player,
       .change = change,
       .is_held = change == Change::Quiet});
}

// A network game's steps had no events, menus or blocks, and started with nothing held.
void OldFrontend::join_network(std::size_t local) {
  local_player_ = local;
  std::vector<Event> ends;
  detail::DeviceState(people_.keys).append_changes_to({}, ends);
  for (Event& event : ends) people_.admit(event);
  people_.change_menus([&](Menus& menus) {
    for (std::size_t person = 0; person < people_.actions.players.size(); ++person) {
      for (detail::ContextId id = 0; id < catalog_.contexts().size(); ++id) {
        if (menus.is_ui(id)) menus.pop(person, id);
      }
    }
  });
  collect();
  input_.add(command::ClearInput{});
}

}  // namespace takt::replay
