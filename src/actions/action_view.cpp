// How events and changes become holds. action_values.cpp has what holds make of an action.

#include "actions/action_view.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "input/physical.hpp"
#include "time/scope_exit.hpp"

namespace takt::detail {
namespace {

bool is_button(const ActionSetup& setup, Action action) {
  return setup.actions[action.id].kind == ActionKind::Button;
}

// Like a key, a plain button that went down in a pause is held afterwards.
bool holds_after_pause(const ActionSetup& setup, const Route& route) {
  const ActionSettings& settings = setup.players[route.player].actions[route.action.id].settings;
  return settings.trigger == Trigger::Press && !settings.toggle;
}

}  // namespace

void ActionView::open(const World& world, const std::array<Ticks, 3>& clocks) {
  if (std::exchange(is_open_, true)) return;
  times = {world.input.now, world.input.previous, world.input.grid, clocks};
  for (std::uint8_t player = 0; player < world.setup.players.size(); ++player) {
    Triggers& triggers = players[player].triggers;
    triggers.clear_edges();
    if (triggers.has_watched()) age_watched(world, player);
  }
  for (const Route& route : injections_) inject(world, route, Manner::Plain);
  injections_.clear();
}

void ActionView::age_watched(const World& world, std::uint8_t player) {
  players[player].triggers.age_watched(scope(world, player));
  follow_sequences(world, player);
}

void ActionView::apply_plain_key(const World& world, const Event& event) {
  if (event.type == EventType::Up) return release(world, event.button, Manner::Plain);
  note_device(world, Device::Keyboard, 0);
  press(world, world.router->route_button(event.button, event.key, world.input, false),
        Manner::Plain);
}

TAKT_FLAT void ActionView::apply(const World& world, const Event& event, bool is_step) {
  in_pause_ = event.paused;
  const ScopeExit end([this] { in_pause_ = false; });
  const bool blocked = event.blocked;
  const Manner manner = event.cancelled           ? Manner::CutOff
                        : event.paused && is_step ? Manner::InPause
                        : event.quiet             ? Manner::Quiet
                                                  : Manner::Plain;
  switch (event.type) {
    case EventType::Down:
      if (!event.quiet) note_device(world, event.button.device(), pad_of(event.button));
      press(world,
            world.router->route_button(event.button, event.key, world.input,
                                       event.quiet ? world.input.is_blocked() : blocked),
            manner);
      break;
    case EventType::Up:
      return release(world, event.button, manner == Manner::Quiet ? Manner::Plain : manner);
    case EventType::PadAxis:
      move(world, Physical::of_channel(channel_of(event.axis), event.pad), &event);
      break;
    case EventType::MouseMove:
      return add_motion(world, Channel::Mouse, event);
    case EventType::Wheel:
      return add_motion(world, Channel::Wheel, event);
    default:
      return;
  }
  // It was made while blocked, and the block has ended since.
  unsettled_ = unsettled_ || (blocked && !world.input.is_blocked());
}

void ActionView::follow_toggles(const World& world, ActionView& steps) {
  if (!steps.injections_.empty()) return;
  for (std::size_t player = 0; player < world.setup.players.size(); ++player) {
    players[player].triggers.follow_toggles(scope(world, player), steps.players[player].triggers);
  }
}

void ActionView::tell_owners(const World& world, Device device, std::uint8_t pad) {
  for (std::size_t player = 0; player < world.setup.players.size(); ++player) {
    if (!world.setup.owns(player, device, pad)) continue;
    players[player].last_device = device;
    if (device == Device::Pad) players[player].last_pad = pad;
  }
}

bool ActionView::gets_through(const Route& route, const Passage& passage) {
  if (passage.reason == Reason::Fired) [[likely]]
    return true;
  action_state(route).reason = passage.reason;
  action_state(route).reason_by = passage.by;
  return false;
}

Hold* ActionView::find(const Hold& wanted) {
  const auto found = std::find_if(holds_.begin(), holds_.end(), [&](const Hold& hold) {
    return hold.physical == wanted.physical && hold.route == wanted.route;
  });
  return found == holds_.end() ? nullptr : &*found;
}

// The order of a simple action's holds does not count, so such a one can fill the gap.
void ActionView::remove_hold(Hold* hold) {
  --action_state(hold->route).holds;
  if (!holds_.back().is_simple) return void(holds_.erase(holds_.begin() + (hold - holds_.data())));
  *hold = holds_.back();
  holds_.pop_back();
}

template <class Leaves>
void ActionView::remove_holds(Leaves leaves) {
  std::erase_if(holds_, [&](const Hold& hold) {
    if (!leaves(hold)) return false;
    --action_state(hold.route).holds;
    return true;
  });
}

void ActionView::press(const World& world, std::span<const Router::Choice> choices, Manner manner) {
  for (const Router::Choice& choice : choices) {
    const Route& route = choice.route;
    if (manner != Manner::Plain && (choice.reason != Reason::Fired || find(choice))) continue;
    if (!gets_through(route, choice)) continue;
    const bool may_hold = manner == Manner::Plain ||
                          (manner == Manner::InPause && holds_after_pause(world.setup, route));
    if (!may_hold && is_button(world.setup, route.action)) {
      if (!players[route.player].triggers.has(route.action, ActionFlag::Engaged))
        action_state(route).reason = Reason::NeedsFreshPress;
      continue;
    }
    add_hold(choice);
    update_as(choice.is_simple, world, route.player, route.action, manner);
  }
}

void ActionView::release(const World& world, Button button, Manner manner) {
  Hold* const first = holds_.data();
  for (Hold* hold = first + holds_.size(); hold != first;) {
    if ((--hold)->physical.button != button) [[likely]]
      continue;
    const std::uint8_t player = hold->route.player;
    const Action action = hold->route.action;
    const bool is_simple = hold->is_simple;
    remove_hold(hold);
    update_as(is_simple, world, player, action, manner);
  }
}

// Without an event, it looks again at a channel that has not moved.
void ActionView::move(const World& world, const Physical& physical, const Event* event) {
  const Vec2 before = state_of(physical.channel, axes_[physical.pad]);
  axes_[physical.pad] = world.input.axes[physical.pad];
  const Vec2 now = state_of(physical.channel, axes_[physical.pad]);
  const Manner manner = event && event->cancelled ? Manner::CutOff
                        : event && !event->quiet  ? Manner::Plain
                                                  : Manner::Quiet;
  if (manner == Manner::Plain && InputView::leaves_drift(before, now))
    note_device(world, physical.device, physical.pad);

  const bool blocked = event ? event->blocked : world.input.is_blocked();
  for (const Router::Choice& choice : world.router->route(physical, world.input, blocked)) {
    const Route& route = choice.route;
    const Vec2 reading = read(route.chord.source, now);
    Hold* const hold = find(choice);
    const bool was_held = hold != nullptr;
    bool holds = reading != Vec2{} && (was_held || gets_through(route, choice));
    if (is_button(world.setup, route.action)) {
      const ActionSettings& settings =
          world.setup.players[route.player].actions[route.action.id].settings;
      const bool is_past = reading.x >= settings.press_at;
      const bool crosses = is_past && manner == Manner::Plain &&
                           read(route.chord.source, before).x < settings.press_at;
      if (holds && !crosses &&
          !players[route.player].triggers.has(route.action, ActionFlag::Engaged))
        action_state(route).reason = is_past ? Reason::NeedsFreshPress : Reason::UnderThreshold;
      holds = holds && (was_held ? is_past || reading.x > settings.release_at : crosses);
    }
    if (holds && !was_held) add_hold(choice);
    if (was_held && !holds) remove_hold(hold);
    if (holds || was_held) update(world, route.player, route.action, manner);
  }
}

void ActionView::add_motion(const World& world, Channel channel, const Event& event) {
  if (event.motion == Vec2{}) return;
  const Physical physical = Physical::of_channel(channel, 0);
  note_device(world, physical.device, physical.pad);
  const Vec2 motion{event.motion.x, channel == Channel::Mouse ? -event.motion.y : event.motion.y};
  Vec2 notches;
  if (channel == Channel::Wheel) {
    notches = {std::trunc(wheel_.x + motion.x), std::trunc(wheel_.y + motion.y)};
    wheel_ += motion - notches;
  }
  for (const Router::Choice& choice : world.router->route(physical, world.input, event.blocked)) {
    const Route& route = choice.route;
    if (read(route.chord.source, motion) == Vec2{} || !gets_through(route, choice)) continue;
    if (!is_button(world.setup, route.action)) {
      const Vec2 moved = read(route.chord.source, motion);
      players[route.player].triggers.add_motion(route.action, moved);
      relay(world, route.player, route.action, Control::Kind::RemoteMotion, moved);
      continue;
    }
    constexpr float most_notches = 100;
    for (auto count = static_cast<int>(std::min(read(route.chord.source, notches).x, most_notches));
         count > 0; --count) {
      add_hold(choice);
      update(world, route.player, route.action, Manner::Plain);
      remove_hold(&holds_.back());
      update(world, route.player, route.action, Manner::Plain);
    }
  }
}

void ActionView::work(const World& world, const Control& control) {
  using enum Control::Kind;
  const Action action{static_cast<std::uint16_t>(control.id)};
  const bool is_stick = world.setup.actions[action.id].kind == ActionKind::Stick;
  const auto part = [limit = control.kind == RemoteMotion ? 1e9 : 1.0](double value) {
    return static_cast<float>(std::clamp(value, -limit, limit));
  };
  const Route route{
      control.player, action, {}, {part(control.value), is_stick ? part(control.second_value) : 0}};
  Triggers& triggers = players[route.player].triggers;

  if (control.kind == Inject && !is_open_) {
    injections_.push_back(route);
  } else if (control.kind == RemoteEnd) {
    triggers.cut_off(scope(world, route.player), action);
  } else if (control.kind == RemoteQuiet && route.direction != Vec2{} &&
             is_button(world.setup, action) && !holds_after_pause(world.setup, route)) {
    return;
  } else if (control.kind != RemoteMotion) {
    inject(world, route,
           control.kind == RemoteCancel               ? Manner::CutOff
           : control.kind == RemoteQuiet || !is_open_ ? Manner::Quiet
                                                      : Manner::Plain);
  } else if (world.reaches(route.player, action)) {
    triggers.add_motion(action, route.direction);
  }
}

void ActionView::inject(const World& world, const Route& route, Manner manner) {
  remove_holds([&](const Hold& hold) {
    return !hold.route.chord.source && hold.route.player == route.player &&
           hold.route.action == route.action;
  });
  const Passage passage =
      world.router->check_context(route.player, route.action, world.input.is_blocked());
  if (route.direction != Vec2{} && gets_through(route, passage))
    add_hold({{}, world.setup.is_simple(route.player, route.action), route});
  update(world, route.player, route.action, manner);
}

void ActionView::relay(const World& world, std::uint8_t player, Action action, Control::Kind kind,
                       Vec2 value) const {
  if (!world.outbox || player != world.setup.device_player) return;
  if (in_pause_ && kind == Control::Kind::RemoteMotion) return;
  if (in_pause_ && kind == Control::Kind::RemoteValue) kind = Control::Kind::RemoteQuiet;
  world.outbox->submit({.kind = kind, .value = value.x, .second_value = value.y, .id = action.id});
}

void ActionView::relay_values(const World& world) {
  const auto player = static_cast<std::uint8_t>(world.setup.device_player);
  const std::vector<Triggers::State>& states = players[player].triggers.states;
  for (Action action{1}; action.id < states.size(); ++action.id) {
    if (states[action.id].value != Vec2{} && !is_button(world.setup, action))
      relay(world, player, action, Control::Kind::RemoteQuiet, states[action.id].value);
  }
}

bool ActionView::may_stay(const World& world, const Hold& hold) {
  if (!hold.route.chord.source) return world.reaches(hold.route.player, hold.route.action);
  // Chords are settled at the press, so modifiers that have changed since do not count.
  const auto choices = world.router->route(hold.physical, world.input, world.input.is_blocked());
  return std::any_of(choices.begin(), choices.end(), [&](const Router::Choice& choice) {
    return choice.route == hold.route &&
           (choice.reason == Reason::Fired || choice.reason == Reason::MissingModifier ||
            choice.reason == Reason::LostToChord);
  });
}

void ActionView::resize(const ActionSetup& setup) {
  for (std::size_t player = 0; player < max_players; ++player) {
    players[player].triggers.resize(player < setup.players.size() ? setup.actions.size() : 0);
  }
  const auto is_gone = [&](const Route& route) {
    return route.player >= setup.players.size() || !route.action ||
           route.action.id >= setup.actions.size();
  };
  std::erase_if(holds_, [&](const Hold& hold) { return is_gone(hold.route); });
  std::erase_if(injections_, is_gone);
}

void ActionView::cut_off_what_may_not_stay(const World& world) {
  // Holds go together, so that an action is not seen with some of them and without others.
  leaving_.clear();
  for (Hold& hold : holds_)
    hold.is_simple = world.setup.is_simple(hold.route.player, hold.route.action);
  remove_holds([&](const Hold& hold) {
    if (may_stay(world, hold)) return false;
    leaving_.push_back(hold.route);
    return true;
  });
  for (const Route& route : leaving_) update(world, route.player, route.action, Manner::CutOff);

  for (std::uint8_t player = 0; player < world.setup.players.size(); ++player) {
    Triggers& triggers = players[player].triggers;
    for (const Action action : triggers.prune_to_live()) {
      triggers.watch(action);  // since its settings may have changed
      const bool is_on_alone =
          triggers.has(action, ActionFlag::Announced) && !triggers.has(action, ActionFlag::Engaged);
      const bool can_stay_on = world.setup.players[player].actions[action.id].settings.toggle &&
                               ((world.setup.is_networked && !world.outbox) ||
                                !world.setup.actions[action.id].was_ever_bound ||
                                !world.setup.bindings(player, action).empty());
      if (!world.reaches(player, action) || (is_on_alone && !can_stay_on)) {
        if (triggers.has(action, ActionFlag::Announced | ActionFlag::Buffered))
          relay(world, player, action, Control::Kind::RemoteEnd, {});
        triggers.cut_off(scope(world, player), action);
      }
    }
  }
}

void ActionView::settle(const World& world) {
  if (!std::exchange(unsettled_, false)) return;
  for (const Button button : world.input.buttons.used()) {
    if (!world.input.buttons.has(button, Held) || !is_physical(button)) continue;
    const Key label = world.input.buttons.track(button)->label;
    press(world, world.router->route_button(button, label, world.input, world.input.is_blocked()),
          Manner::Quiet);
  }
  for (int pad = 0; pad < max_pads; ++pad) {
    if (world.input.axes[static_cast<std::size_t>(pad)] == InputView::Axes{}) continue;
    for (const Channel channel :
         {Channel::LeftStick, Channel::RightStick, Channel::LeftTrigger, Channel::RightTrigger}) {
      move(world, Physical::of_channel(channel, pad), nullptr);
    }
  }
}

}  // namespace takt::detail
