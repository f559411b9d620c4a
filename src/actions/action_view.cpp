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
    players[player].triggers.open(scope(world, player));
    if (!players[player].triggers.steps_made.empty()) follow_sequences(world, player);
  }
  for (const Route& route : injections_) inject(world, route, Manner::Plain);
  injections_.clear();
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
    case EventType::Down: {
      const Physical physical = Physical::of_button(event.button, event.key);
      if (!event.quiet) note_device(world, physical);
      press(world, physical, event.quiet ? world.input.is_blocked() : blocked, manner);
      break;
    }
    case EventType::Up:
      return release(world, Physical::of_button(event.button, event.key),
                     manner == Manner::Quiet ? Manner::Plain : manner);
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

void ActionView::follow_toggles(const World& world, const ActionView& steps) {
  if (!steps.injections_.empty()) return;
  for (std::size_t player = 0; player < world.setup.players.size(); ++player) {
    players[player].triggers.follow_toggles(scope(world, player), steps.players[player].triggers);
  }
}

void ActionView::note_device(const World& world, const Physical& physical) {
  for (std::size_t player = 0; player < world.setup.players.size(); ++player) {
    if (!world.setup.owns(player, physical.device, physical.pad)) continue;
    players[player].last_device = physical.device;
    if (physical.device == Device::Pad) players[player].last_pad = physical.pad;
  }
}

bool ActionView::gets_through(const Router::Choice& choice) {
  if (choice.reason == Reason::Fired) return true;
  Triggers::State& state = players[choice.route->player].triggers.states[choice.route->action.id];
  state.reason = choice.reason;
  state.reason_by = static_cast<std::uint16_t>(choice.by);
  return false;
}

std::vector<ActionView::Hold>::iterator ActionView::find(const Route& route,
                                                         const Physical& physical) {
  return std::find_if(holds_.begin(), holds_.end(), [&](const Hold& hold) {
    return hold.physical == physical && hold.route == route;
  });
}

void ActionView::press(const World& world, const Physical& physical, bool blocked, Manner manner) {
  for (const Router::Choice& choice : world.router.route(physical, world.input, blocked)) {
    const Route& route = *choice.route;
    if (manner != Manner::Plain &&
        (choice.reason != Reason::Fired || find(route, physical) != holds_.end()))
      continue;
    if (!gets_through(choice)) continue;
    const bool may_hold = manner == Manner::Plain ||
                          (manner == Manner::InPause && holds_after_pause(world.setup, route));
    if (!may_hold && is_button(world.setup, route.action)) {
      Triggers::State& state = players[route.player].triggers.states[route.action.id];
      if (!state.engaged) state.reason = Reason::NeedsFreshPress;
      continue;
    }
    holds_.emplace_back(route, physical);
    update(world, route.player, route.action, manner);
  }
}

void ActionView::release(const World& world, const Physical& physical, Manner manner) {
  for (std::size_t i = holds_.size(); i-- > 0;) {
    if (holds_[i].physical.button != physical.button) continue;
    const std::uint8_t player = holds_[i].route.player;
    const Action action = holds_[i].route.action;
    for (std::size_t later = i + 1; later < holds_.size(); ++later)
      holds_[later - 1] = holds_[later];
    holds_.pop_back();
    update(world, player, action, manner);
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
  if (manner == Manner::Plain && InputView::leaves_drift(before, now)) note_device(world, physical);

  const bool blocked = event ? event->blocked : world.input.is_blocked();
  for (const Router::Choice& choice : world.router.route(physical, world.input, blocked)) {
    const Route& route = *choice.route;
    const Vec2 reading = read(route.chord.source, now);
    const auto hold = find(route, physical);
    const bool was_held = hold != holds_.end();
    bool holds = reading != Vec2{} && (was_held || gets_through(choice));
    if (is_button(world.setup, route.action)) {
      const ActionSettings& settings =
          world.setup.players[route.player].actions[route.action.id].settings;
      const bool is_past = reading.x >= settings.press_at;
      const bool crosses = is_past && manner == Manner::Plain &&
                           read(route.chord.source, before).x < settings.press_at;
      Triggers::State& state = players[route.player].triggers.states[route.action.id];
      if (holds && !state.engaged && !crosses)
        state.reason = is_past ? Reason::NeedsFreshPress : Reason::UnderThreshold;
      holds = holds && (was_held ? is_past || reading.x > settings.release_at : crosses);
    }
    if (holds && !was_held) holds_.push_back({route, physical});
    if (was_held && !holds) holds_.erase(hold);
    if (holds || was_held) update(world, route.player, route.action, manner);
  }
}

void ActionView::add_motion(const World& world, Channel channel, const Event& event) {
  if (event.motion == Vec2{}) return;
  const Physical physical = Physical::of_channel(channel, 0);
  note_device(world, physical);
  const Vec2 motion{event.motion.x, channel == Channel::Mouse ? -event.motion.y : event.motion.y};
  Vec2 notches;
  if (channel == Channel::Wheel) {
    notches = {std::trunc(wheel_.x + motion.x), std::trunc(wheel_.y + motion.y)};
    wheel_ += motion - notches;
  }
  for (const Router::Choice& choice : world.router.route(physical, world.input, event.blocked)) {
    const Route& route = *choice.route;
    if (read(route.chord.source, motion) == Vec2{} || !gets_through(choice)) continue;
    if (!is_button(world.setup, route.action)) {
      const Vec2 moved = read(route.chord.source, motion);
      players[route.player].triggers.add_motion(route.action, moved);
      relay(world, route.player, route.action, Control::Kind::RemoteMotion, moved);
      continue;
    }
    constexpr float most_notches = 100;
    for (auto count = static_cast<int>(std::min(read(route.chord.source, notches).x, most_notches));
         count > 0; --count) {
      holds_.push_back({route, physical});
      update(world, route.player, route.action, Manner::Plain);
      holds_.pop_back();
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
  std::erase_if(holds_, [&](const Hold& hold) {
    return !hold.route.chord.source && hold.route.player == route.player &&
           hold.route.action == route.action;
  });
  Router::Choice choice =
      world.router.check_context(route.player, route.action, world.input.is_blocked());
  choice.route = &route;
  if (route.direction != Vec2{} && gets_through(choice)) holds_.push_back({route, {}});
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
  const auto choices = world.router.route(hold.physical, world.input, world.input.is_blocked());
  return std::any_of(choices.begin(), choices.end(), [&](const Router::Choice& choice) {
    return *choice.route == hold.route &&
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
  std::erase_if(holds_, [&](const Hold& hold) {
    if (may_stay(world, hold)) return false;
    leaving_.push_back(hold.route);
    return true;
  });
  for (const Route& route : leaving_) update(world, route.player, route.action, Manner::CutOff);

  for (std::uint8_t player = 0; player < world.setup.players.size(); ++player) {
    Triggers& triggers = players[player].triggers;
    for (const Action action : triggers.live()) {
      const Triggers::State& state = triggers.states[action.id];
      const bool can_stay_on = world.setup.players[player].actions[action.id].settings.toggle &&
                               ((world.setup.is_networked && !world.outbox) ||
                                !world.setup.bindings(player, action).empty());
      if (!world.reaches(player, action) || (state.announced && !state.engaged && !can_stay_on)) {
        if (state.announced || state.buffered)
          relay(world, player, action, Control::Kind::RemoteEnd, {});
        triggers.cut_off(scope(world, player), action);
      }
    }
  }
}

void ActionView::settle(const World& world) {
  if (!std::exchange(unsettled_, false)) return;
  for (unsigned index = Button::first_position; index < Button::count; ++index) {
    const Button button = Button::from_index(index);
    if (!world.input.buttons.has(button, Held) || !is_physical(button)) continue;
    press(world, Physical::of_button(button, world.input.buttons.track(button)->label),
          world.input.is_blocked(), Manner::Quiet);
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
