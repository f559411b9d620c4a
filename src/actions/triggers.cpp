#include "actions/triggers.hpp"

#include <algorithm>
#include <utility>

namespace takt::detail {
namespace {

const ActionSettings& settings_of(const Triggers::Scope& scope, Action action) {
  return scope.player.actions[action.id].settings;
}

}  // namespace

void Triggers::resize(std::size_t actions) {
  if (actions < states.size()) {  // a restore has taken some away
    const auto is_gone = [&](Action action) { return action.id >= actions; };

    std::erase_if(live_, is_gone);
    std::erase_if(progress_, [&](const SequenceProgress& each) { return is_gone(each.sequence); });
  }
  flags.resize(actions);
  states.resize(actions);
}

Triggers::State& Triggers::touch(Action action) {
  State& state = states[action.id];
  if (!std::exchange(state.listed, true)) live_.push_back(action);
  return state;
}

TAKT_FLAT void Triggers::open(const Scope& scope) {
  std::size_t kept = 0;
  for (const Action action : live_) {
    State& state = states[action.id];
    const ActionSettings& settings = settings_of(scope, action);
    const std::uint8_t edges = std::exchange(state.next_flags, 0);
    state.presses = 0;
    state.motion = {};
    state.buffered = state.buffered && settings.buffer.seconds > 0;
    flags[action.id] = (flags[action.id] & ActionFlag::Held) | edges;
    if (state.buffered || (state.armed && settings.trigger != Trigger::Press)) age(scope, action);
    state.listed = state.engaged || state.announced || state.buffered || flags[action.id] != 0;
    live_[kept] = action;
    kept += state.listed ? 1 : 0;
  }
  live_.resize(kept);
}

void Triggers::age(const Scope& scope, Action action) {
  State& state = states[action.id];
  if (state.buffered) {
    const ActionSettings& settings = settings_of(scope, action);
    const double window = settings.buffer.seconds * scope.player.timing_scale;
    const Ticks now = scope.times.clocks[static_cast<std::size_t>(settings.buffer_clock)];
    state.buffered = (state.buffered_at + scope.times.length(window)).reached(now);
  }
  if (state.armed) fire_if_due(scope, action);
}

void Triggers::fire_if_due(const Scope& scope, Action action) {
  State& state = states[action.id];
  const ActionSettings& settings = settings_of(scope, action);
  const ViewTimes& times = scope.times;
  if (settings.trigger == Trigger::Hold) {
    if (!times.now.reached(state.engaged_at + times.length(settings.hold_time.seconds))) return;
    state.armed = false;
    fire(scope, action);
  } else if (settings.trigger == Trigger::Repeat && state.announced && !settings.toggle) {
    const Ticks first = state.engaged_at + times.length(settings.repeat_delay.seconds);
    const Ticks period = times.length(settings.repeat_every.seconds);
    if (times.now.reached(next_beat(first, period, times.previous))) note_press(scope, action);
  }
}

void Triggers::engage(const Scope& scope, Action action, Manner manner) {
  State& state = states[action.id];
  const ActionSettings& settings = settings_of(scope, action);
  const Ticks last_time = std::exchange(state.engaged_at, scope.times.now);
  state.engaged = true;
  state.armed = manner == Manner::Plain;
  touch(action);
  if (!state.armed) {
    state.reason = Reason::NeedsFreshPress;
    if (state.announced) return;
    state.pressed_at = scope.times.now;
    flags[action.id] |= ActionFlag::Held;
    return;
  }
  state.reason = Reason::TriggerNotMet;
  if (settings.trigger == Trigger::MultiTap) {
    const bool follows =
        scope.times.is_within(last_time, settings.gap.seconds * scope.player.timing_scale);
    state.taps = static_cast<std::uint8_t>(follows ? state.taps + 1 : 1);
    if (state.taps < settings.taps) return;
    state.taps = 0;
  }
  if (settings.trigger == Trigger::Hold) return fire_if_due(scope, action);
  if (settings.trigger != Trigger::Tap) fire(scope, action);
}

void Triggers::disengage(const Scope& scope, Action action, Manner manner) {
  State& state = states[action.id];
  const ActionSettings& settings = settings_of(scope, action);
  state.engaged = false;
  if (manner == Manner::CutOff) {
    state.taps = 0;
    state.buffered = false;
  }
  if (std::exchange(state.armed, false) && manner == Manner::Plain &&
      settings.trigger == Trigger::Tap && scope.is_tap(settings, state.engaged_at)) {
    fire(scope, action);
  }
  if (!settings.toggle || !state.announced) end(scope, action, manner == Manner::CutOff);
}

void Triggers::cut_off(const Scope& scope, Action action) {
  State& state = states[action.id];
  state.engaged = state.armed = state.buffered = false;
  state.taps = 0;
  end(scope, action, true);
}

void Triggers::follow_toggles(const Scope& scope, const Triggers& leader) {
  const auto differs = [&](Action action) {
    const State& own = states[action.id];
    const State& theirs = leader.states[action.id];
    return own.announced != theirs.announced && !own.engaged && !theirs.engaged &&
           settings_of(scope, action).toggle;
  };
  for (const Action action : live_) {
    if (differs(action) && states[action.id].announced) end(scope, action, true);
  }
  for (const Action action : leader.live_) {
    if (differs(action)) begin(scope, action);
  }
  steps_made.clear();
}

void Triggers::fire(const Scope& scope, Action action) {
  states[action.id].announced ? end(scope, action, false) : begin(scope, action);
}

void Triggers::begin(const Scope& scope, Action action) {
  note_press(scope, action);
  State& state = states[action.id];
  state.announced = true;
  state.pressed_at = scope.times.now;
  ++state.presses;
  flags[action.id] |= ActionFlag::Held;
  if (!scope.setup.actions[action.id].sequences.empty()) steps_made.push_back(action);
}

void Triggers::note_press(const Scope& scope, Action action) {
  State& state = touch(action);
  state.reason = Reason::Fired;
  state.buffered = true;
  state.buffered_at =
      scope.times.clocks[static_cast<std::size_t>(settings_of(scope, action).buffer_clock)];
  flags[action.id] |= ActionFlag::Pressed;
}

void Triggers::end(const Scope& scope, Action action, bool is_cut_off) {
  flags[action.id] &= static_cast<std::uint8_t>(~ActionFlag::Held);
  if (!std::exchange(states[action.id].announced, false)) return;
  State& state = touch(action);
  if (is_cut_off) state.reason = Reason::CutOff;
  (scope.is_open ? flags[action.id] : state.next_flags) |=
      is_cut_off ? ActionFlag::Cancelled : ActionFlag::Released;
}

void Triggers::add_motion(Action action, Vec2 motion) {
  State& state = touch(action);
  state.motion += motion;
  state.reason = Reason::Fired;
}

void Triggers::advance_sequence(const Scope& scope, Action sequence, SequenceStep step,
                                bool may_fire) {
  const std::vector<SequenceStep>& steps = scope.setup.actions[sequence.id].steps;
  const double gap = settings_of(scope, sequence).gap.seconds * scope.player.timing_scale;
  const auto find = [&](std::size_t index) {
    return std::find_if(progress_.begin(), progress_.end(), [&](const SequenceProgress& each) {
      return each.sequence == sequence && each.step == index;
    });
  };
  // From the last step back, so that one input is one step.
  for (std::size_t index = steps.size(); index-- > 0;) {
    if (steps[index] != step) continue;
    const auto before = find(index - 1);
    if (index > 0 && (before == progress_.end() || !scope.times.is_within(before->reached_at, gap)))
      continue;
    if (index + 1 == steps.size()) {
      std::erase_if(progress_,
                    [&](const SequenceProgress& each) { return each.sequence == sequence; });
      if (!may_fire) return;
      engage(scope, sequence, Manner::Plain);
      return disengage(scope, sequence, Manner::Plain);
    }
    const auto reached = find(index);
    (reached == progress_.end() ? progress_.emplace_back() : *reached) = {sequence, index,
                                                                          scope.times.now};
    states[sequence.id].reason = Reason::TriggerNotMet;
  }
}

}  // namespace takt::detail
