#include "actions/triggers.hpp"

#include <algorithm>
#include <utility>

namespace takt::detail {
namespace {

using Flag = ActionFlag;

constexpr std::size_t block = 8;  // actions whose edges are cleared together

const ActionSettings& settings_of(const Triggers::Scope& scope, Action action) {
  static constexpr ActionSettings simple;
  return scope.is_simple ? simple : scope.player.actions[action.id].settings;
}

bool fires_in_time(Trigger trigger) {
  return trigger == Trigger::Hold || trigger == Trigger::Repeat;
}

}  // namespace

void Triggers::resize(std::size_t actions) {
  if (actions < states.size()) {  // a restore has taken some away
    const auto is_gone = [&](Action action) { return action.id >= actions; };
    std::erase_if(listed_, is_gone);
    std::erase_if(watched_, is_gone);
    std::erase_if(progress_, [&](const SequenceProgress& each) { return is_gone(each.sequence); });
  }
  flags_.resize(actions);
  flags_.resize((actions + block - 1) / block * block);
  states.resize(actions);
}

void Triggers::add_to_list(Action action) {
  set(action, Flag::Listed);
  listed_.push_back(action);
}

void Triggers::watch(Action action) {
  list(action);
  if (has(action, Flag::Watched)) return;
  set(action, Flag::Watched);
  const auto is_before = [](Action a, Action b) { return a.id < b.id; };
  watched_.insert(std::lower_bound(watched_.begin(), watched_.end(), action, is_before), action);
}

const std::vector<Action>& Triggers::prune_to_live() {
  std::erase_if(listed_, [this](Action action) {
    if (flags_[action.id] == Flag::Listed && states[action.id].taps == 0) flags_[action.id] = 0;
    return flags_[action.id] == 0;
  });
  return listed_;
}

// A press is buffered for its own view, and longer only if it is watched.
void Triggers::clear_edges() {
  if (!std::exchange(has_edges_, false)) return;
  constexpr unsigned edges = Flag::Pressed | Flag::Released | Flag::Cancelled | Flag::Buffered;
  static_assert(Flag::Watched >> 1 == Flag::Buffered);
  for (std::size_t first = 0; first < flags_.size(); first += block) {
    for (std::uint16_t& flags : std::span<std::uint16_t, block>(&flags_[first], block))
      flags &= static_cast<std::uint16_t>(~edges | (flags & Flag::Watched) >> 1);
  }
}

void Triggers::age_watched(const Scope& scope) {
  std::size_t kept = 0;
  for (const Action action : watched_) {
    State& state = states[action.id];
    const ActionSettings& settings = settings_of(scope, action);
    state.motion = {};
    if (state.next_edges != 0) set_edges(action, std::exchange(state.next_edges, 0));
    if (has(action, Flag::Buffered)) {
      const double window = settings.buffer.seconds * scope.player.timing_scale;
      const Ticks now = scope.times.clocks[static_cast<std::size_t>(settings.buffer_clock)];
      if (window == 0 || !(state.buffered_at + scope.times.length(window)).reached(now))
        consume(action);
    }
    if (has(action, Flag::Armed)) fire_if_due(scope, action);
    const bool stays = has(action, Flag::Buffered) ||
                       (has(action, Flag::Armed) && fires_in_time(settings.trigger));
    stays ? void(watched_[kept++] = action) : clear(action, Flag::Watched);
  }
  watched_.resize(kept);
}

void Triggers::fire_if_due(const Scope& scope, Action action) {
  const State& state = states[action.id];
  const ActionSettings& settings = settings_of(scope, action);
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
  list(action);
  State& state = states[action.id];
  const ActionSettings& settings = settings_of(scope, action);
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
  const ActionSettings& settings = settings_of(scope, action);
  const bool was_armed = has(action, Flag::Armed);
  clear(action, Flag::Engaged | Flag::Armed);
  if (manner == Manner::CutOff) {
    state.taps = 0;
    consume(action);
  }
  if (was_armed && manner == Manner::Plain && settings.trigger == Trigger::Tap &&
      scope.is_tap(settings, state.engaged_at)) {
    fire(scope, action);
  }
  if (!settings.toggle || !has(action, Flag::Announced))
    end(scope, action, manner == Manner::CutOff);
}

void Triggers::cut_off(const Scope& scope, Action action) {
  clear(action, Flag::Engaged | Flag::Armed | Flag::Buffered);
  states[action.id].taps = 0;
  end(scope, action, true);
}

void Triggers::follow_toggles(const Scope& scope, Triggers& leader) {
  const auto differs = [&](Action action) {
    return has(action, Flag::Announced) != leader.has(action, Flag::Announced) &&
           !has(action, Flag::Engaged) && !leader.has(action, Flag::Engaged) &&
           settings_of(scope, action).toggle;
  };
  for (const Action action : prune_to_live()) {
    if (differs(action) && has(action, Flag::Announced)) end(scope, action, true);
  }
  for (const Action action : leader.prune_to_live()) {
    if (!differs(action)) continue;
    list(action);
    begin(scope, action);
  }
  steps_made.clear();
}

void Triggers::fire(const Scope& scope, Action action) {
  has(action, Flag::Announced) ? end(scope, action, false) : begin(scope, action);
}

void Triggers::begin(const Scope& scope, Action action) {
  set(action, Flag::Held | Flag::Announced);
  note_press(scope, action);
  State& state = states[action.id];
  state.pressed_at = scope.times.now;
  ++state.presses;
  if (!scope.is_simple && !scope.setup.actions[action.id].sequences.empty())
    steps_made.push_back(action);
}

void Triggers::note_press(const Scope& scope, Action action) {
  State& state = states[action.id];
  const ActionSettings& settings = settings_of(scope, action);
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
