// The part of `PlayerInput` that takes events and the people's choices. step_feeding.cpp has what
// it does for the simulation.

#include "frontend/player_input.hpp"

#include "support/assert.hpp"
#include "takt/detail/inlining.hpp"

namespace takt::detail {

PlayerInput::PlayerInput(const Catalog& catalog, const GameClock& clock)
    : aside(clock), catalog_(catalog), clock_(clock) {
  fit();
}

void PlayerInput::fit(std::size_t people) {
  const bool has_more_people = people > actions.players.size();
  people = std::max(people, actions.players.size());
  const std::size_t known_actions = actions.players[0].triggers.flags.size();
  const bool has_more_contexts = known_contexts_ != catalog_.contexts().size();
  if (!has_more_people && !has_more_contexts && known_actions == catalog_.size()) return;

  settings_.fit(catalog_.size(), people);
  for (std::size_t id = known_actions; id < catalog_.size(); ++id)
    settings_.define({static_cast<std::uint16_t>(id)});
  bindings_.fit(catalog_.size(), people);
  menus_.fit(people);
  actions.fit(catalog_.size(), people);
  aside.actions.fit(catalog_.size(), people);
  known_contexts_ = catalog_.contexts().size();
  if (has_more_people || has_more_contexts) menus_.derive();
  if (has_more_people) resolver_.follow_bindings();
}

void PlayerInput::open(const ClockState& real) {
  steps.begin_frame();
  keys.open(real);
  actions.open(rules(), {keys.now,
                         keys.previous,
                         keys.grid,
                         {clock_.game_clock.now, clock_.steps_clock.now, real.now}});
}

void PlayerInput::close() {
  follow_mouse();
  actions.close(rules());
  keys.close();
}

TAKT_FLAT TAKT_COLD void PlayerInput::admit(Event& event) {
  TAKT_ASSERT(keys.is_open() && actions.is_open());
  const bool is_private = privacy_.withholds(event);
  const bool is_paused = event.paused || steps.is_full();
  const Delivery delivery = is_private  ? Delivery::Never
                            : is_paused ? Delivery::Later
                                        : Delivery::Now;
  if (delivery == Delivery::Now) {
    if (!event.blocked) catch_up();
    steps.stamp(event.time);
  }
  const EventRelay::Hidden hidden = event.in_menu ? EventRelay::Hidden::All : hidden_;
  if (!is_private && !event_relay_.pass(event, is_paused, hidden) &&
      (!is_paused || (event.type == EventType::Up && aside.may_hold_keys())))
    aside.add_hidden(event);
  if (menus_.has_ui()) aside.open(rules());

  note_device(event, is_private);
  const Event queued = event;
  keys.apply(event);
  resolver_.apply(queued, delivery);
}

// Before the keys' view has applied it.
void PlayerInput::note_device(const Event& event, bool is_private) {
  if (event.type == EventType::Up) return;
  if (is_axis(event))
    heard_axes_[unit_of(event)] |=
        static_cast<std::uint8_t>(1U << static_cast<unsigned>(event.axis));
  if (event.type == EventType::MouseMove || is_of_finger(event))
    points_by_touch_ = is_of_finger(event);
  for (std::size_t person = 0; person < actions.players.size(); ++person) {
    const std::optional<Device> device =
        keys.device_used(event, actions.players[person].last_device);
    if (!device || !bindings_.owns(person, device_of(event), event.pad)) continue;
    actions.players[person].last_device = *device;
    if (!is_private) used_[person].for_steps = *device;
    if (device == Device::Pad) used_[person].pad = event.pad;
  }
}

std::optional<int> PlayerInput::pad_in_hand(std::size_t person) const {
  if (const std::optional<Devices> own = bindings_.devices(person); own && own->pad)
    return own->pad;
  if (person >= actions.players.size() || actions.players[person].last_device != Device::Pad ||
      !bindings_.owns(person, Device::Pad, used_[person].pad))
    return std::nullopt;
  return used_[person].pad;
}

void PlayerInput::set_bindings(std::size_t person, Action action,
                               BindingTable::Bindings BindingTable::Choice::*which,
                               BindingTable::Bindings bindings) {
  fit(person + 1);
  std::array<bool, max_players> was_bound{};
  for (std::size_t each = 0; each < actions.players.size(); ++each)
    was_bound[each] = !bindings_.in_force(each, action).empty();
  bindings_.players[person].actions[action.id].*which = std::move(bindings);
  resolver_.follow_bindings();

  // A toggle that has lost its last binding could never be turned off.
  for (std::size_t each = 0; each < actions.players.size(); ++each) {
    if (!was_bound[each] || !bindings_.in_force(each, action).empty()) continue;
    const command::CutOff cut{seats_.player_of(each), {}, catalog_[action].key};
    for (ActionView* view : {&actions, &aside.actions}) view->cut_off(rules(), each, cut);
    steps.add(cut);
  }
}

void PlayerInput::assign(std::size_t person, Devices devices) {
  fit(person + 1);
  bindings_.assign(person, devices);
  if (const auto sole = sole_device_of(devices)) used_[person].for_steps = *sole;
  resolver_.follow_bindings();
  follow_menus();
}

void PlayerInput::follow_settings(Action action) {
  actions.follow_settings(rules(), action);
  aside.actions.follow_settings(rules(), action);
  resolver_.follow_settings();
}

void PlayerInput::set_setting(Action action, const SettingField& field, double value) {
  settings_.set(action, field, value);
  follow_settings(action);
}

void PlayerInput::override_setting(std::size_t person, Action action, const SettingField& field,
                                   std::optional<double> value) {
  fit(person + 1);
  settings_.set_override(person, action, field, value);
  steps.add(command::OverrideSetting{seats_.player_of(person), catalog_[action].key,
                                     std::string(field.name), value});
  follow_settings(action);
}

void PlayerInput::set_timing_scale(std::size_t person, double scale) {
  fit(person + 1);
  settings_.set_timing_scale(person, scale);
  steps.add(command::SetTimingScale{seats_.player_of(person), scale});
}

void PlayerInput::set_blocks(int count) {
  steps.add(command::SetMenuBlocks{static_cast<std::uint32_t>(count)});
  change_menus([count](Menus& menus) { menus.set_blocks(count); });
}

void PlayerInput::follow_menus() {
  const bool filters = menus_.derive();
  keys.set_blocked(menus_.gates.blocks() > 0);
  actions.follow_gates(rules());
  if (menus_.has_ui()) aside.actions.follow_gates(rules());
  if (!filters) return;

  hidden_ = menus_.blocks() > 0 ? EventRelay::Hidden::All : EventRelay::Hidden::None;
  for (std::size_t person = 0; person < actions.players.size(); ++person) {
    if (menus_.blocks() == 0 && menus_.takes_all_input(person) &&
        bindings_.owns(person, Device::Keyboard, 0))
      hidden_ = EventRelay::Hidden::Keys;
    const Menus::Contexts newly = menus_.covered(person) & ~covered_[person];
    covered_[person] = menus_.covered(person);
    for (ContextId context = 0; context < known_contexts_; ++context) {
      if (newly[context] && !menus_.is_ui(context) && !menus_.is_menu(person, context))
        steps.add(command::CutOff{seats_.player_of(person), catalog_.contexts()[context].key});
    }
  }
  steps.hurry();
  action_relay_.retell(actions, true);
  event_relay_.is_behind = true;
}

void PlayerInput::set_pointer_view(std::size_t person, const PointerView& view) {
  pointers_.views[person] = view;
  follow_mouse();
}

void PlayerInput::inject(std::size_t person, Action action, Vec2 value) {
  fit(person + 1);
  if (catalog_[action].kind == ActionKind::Pointer) return pointers_.place(person, action, value);
  const Hold hold{value, action};
  actions.inject(rules(), person, hold, ActionInput::Change::Plain);
  if (menus_.is_ui(catalog_[action].context)) {
    aside.actions.inject(rules(), person, hold, ActionInput::Change::Plain);
  } else if (steps.is_full()) {
    note_jump();
  } else {
    action_relay_.pass_injected(person, hold, ActionInput::Change::Plain);
  }
}

}  // namespace takt::detail
