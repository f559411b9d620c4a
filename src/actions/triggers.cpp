#include "actions/triggers.hpp"

#include <algorithm>
#include <utility>

#include "support/assert.hpp"

namespace takt::detail {
namespace {

using Flag = ActionFlag;

bool fires_in_time(Trigger trigger) {
  return trigger == Trigger::Hold || trigger == Trigger::Repeat;
}

}  // namespace

void Triggers::fit(std::size_t actions) {
  flags.resize(actions);
  states.resize(actions);
}

void Triggers::watch(Action action) {
  if (has(action, Flag::Watched)) return;
  set(action, Flag::Watched);
  watched_.push_back(action);
}

// A press is buffered for its own view, and longer only if it is watched.
void Triggers::clear_edges() {
  if (!std::exchange(has_edges_, false)) return;
  constexpr unsigned edges = Flag::Pressed | Flag::Released | Flag::Cancelled;
  for (std::uint16_t& each : flags)
    each &= static_cast<std::uint16_t>((each & Flag::Watched) != 0 ? ~edges
                                                                   : ~(edges | Flag::Buffered));
}

void Triggers::age_watched(const Scope& scope, bool keeps_edges) {
  std::size_t kept = 0;
  for (const Action action : watched_) {
    State& state = states[action.id];
    const ActionSettings& settings = scope.settings(action);
    if (!keeps_edges) state.motion = {};
    if (state.next_edges != 0) set_edges(action, std::exchange(state.next_edges, 0));
    if (has(action, Flag::Buffered) && !keeps_edges) {
      const double window = settings.buffer.seconds * scope.player.timing_scale;
      const Ticks now = scope.times.clocks[static_cast<std::size_t>(settings.buffer_clock)];
      if (window == 0 || !(state.buffered_at + scope.times.length(window)).reached(now))
        consume(action);
    }
    if (has(action, Flag::Armed)) fire_if_due(scope, action);
    const bool stays = keeps_edges || has(action, Flag::Buffered) ||
                       (has(action, Flag::Armed) && fires_in_time(settings.trigger));
    if (stays) {
      watched_[kept++] = action;
    } else {
      clear(action, Flag::Watched);
    }
  }
  watched_.resize(kept);
  // Holds that fall due together are steps of sequences by name, which every build agrees on.
  std::sort(steps_made.begin(), steps_made.end(),
            [&](Action a, Action b) { return scope.catalog[a].key < scope.catalog[b].key; });
}

void Triggers::fire_if_due(const Scope& scope, Action action) {
  const State& state = states[action.id];
  const ActionSettings& settings = scope.settings(action);
  const ViewTimes& times = scope.times;
  if (settings.trigger == Trigger::Hold) {
    if (!times.now.reached(state.engaged_at + times.length(settings.hold_time.seconds))) return;
    clear(action, Flag::Armed);
    fire(scope, action);
  } else if (settings.trigger == Trigger::Repeat && has(action, Flag::Announced) &&
             !settings.toggle) {
    const Ticks first = state.engaged_at + times.length(settings.repeat_delay.seconds);
    const Ticks period = times.length(settings.repeat_every.seconds);
    if (times.now.reached(next_beat(first, period, times.previous))) note_press(scope, action);
  }
}

void Triggers::engage(const Scope& scope, Action action, Manner manner) {
  TAKT_ASSERT(scope.is_open || manner != Manner::Plain);
  State& state = states[action.id];
  const ActionSettings& settings = scope.settings(action);
  const Ticks last_time = std::exchange(state.engaged_at, scope.times.now);
  if (manner != Manner::Plain) {
    set(action, Flag::Engaged);
    state.reason = Reason::NeedsFreshPress;
    if (has(action, Flag::Announced)) return;
    state.pressed_at = scope.times.now;
    return set(action, Flag::Held);
  }
  set(action, Flag::Engaged | Flag::Armed);
  state.reason = Reason::TriggerNotMet;
  if (settings.trigger == Trigger::MultiTap) {
    const bool follows =
        scope.times.is_within(last_time, settings.gap.seconds * scope.player.timing_scale);
    state.taps = static_cast<std::uint8_t>(follows ? state.taps + 1 : 1);
    if (state.taps < settings.taps) return;
    state.taps = 0;
  }
  if (fires_in_time(settings.trigger)) watch(action);
  if (settings.trigger == Trigger::Hold) return fire_if_due(scope, action);
  if (settings.trigger != Trigger::Tap) fire(scope, action);
}

void Triggers::disengage(const Scope& scope, Action action, Manner manner) {
  State& state = states[action.id];
  const ActionSettings& settings = scope.settings(action);
  const bool was_armed = has(action, Flag::Armed);
  clear(action, Flag::Engaged | Flag::Armed);
  if (manner == Manner::CutOff) {
    state.taps = 0;
    consume(action);
  }
  if (was_armed && manner == Manner::Plain && settings.trigger == Trigger::Tap &&
      scope.is_tap(action, state.engaged_at)) {
    fire(scope, action);
  }
  if (!settings.toggle || !has(action, Flag::Announced))
    end(scope, action, manner == Manner::CutOff);
}

void Triggers::cut_off(const Scope& scope, Action action, bool ends_toggle) {
  clear(action, Flag::Engaged | Flag::Armed | Flag::Buffered);
  states[action.id].taps = 0;
  if (ends_toggle || !scope.settings(action).toggle || !has(action, Flag::Announced))
    end(scope, action, true);
}

void Triggers::follow_toggle(const Scope& scope, Action action, const Triggers& leader) {
  const bool is_on = has(action, Flag::Announced);
  if (is_on == leader.has(action, Flag::Announced) || has(action, Flag::Engaged) ||
      leader.has(action, Flag::Engaged) || !scope.settings(action).toggle)
    return;
  is_on ? end(scope, action, true) : begin(scope, action);
  steps_made.clear();
}

void Triggers::fire(const Scope& scope, Action action) {
  if (has(action, Flag::Announced)) return end(scope, action, false);  // a toggle goes off
  begin(scope, action);
}

void Triggers::begin(const Scope& scope, Action action) {
  set(action, Flag::Held | Flag::Announced);
  note_press(scope, action);
  State& state = states[action.id];
  state.pressed_at = scope.times.now;
  ++state.presses;
  const ActionDefinition& definition = scope.catalog[action];
  if (!definition.sequences.empty() && definition.kind == ActionKind::Button)
    steps_made.push_back(action);
}

void Triggers::note_press(const Scope& scope, Action action) {
  State& state = states[action.id];
  const ActionSettings& settings = scope.settings(action);
  if (!has(action, Flag::Pressed)) state.presses = 0;
  set_edges(action, Flag::Pressed | Flag::Buffered);
  state.reason = Reason::Fired;
  state.buffered_at = scope.times.clocks[static_cast<std::size_t>(settings.buffer_clock)];
  if (settings.buffer.seconds > 0) watch(action);
}

void Triggers::end(const Scope& scope, Action action, bool is_cut_off) {
  const bool was_announced = has(action, Flag::Announced);
  clear(action, Flag::Held | Flag::Announced);
  if (!was_announced) return;
  if (is_cut_off) states[action.id].reason = Reason::CutOff;
  const std::uint8_t edge = is_cut_off ? Flag::Cancelled : Flag::Released;
  if (scope.is_open) return set_edges(action, edge);
  states[action.id].next_edges |= edge;
  watch(action);
}

void Triggers::add_motion(Action action, Vec2 motion) {
  watch(action);
  states[action.id].motion += motion;
  states[action.id].reason = Reason::Fired;
}

}  // namespace takt::detail
