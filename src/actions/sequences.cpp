// The part of `Triggers` that follows sequences.

#include <algorithm>

#include "actions/triggers.hpp"

namespace takt::detail {
namespace {

/// The most seconds between the presses of buttons that count as together.
constexpr double together_time = 0.05;

// Down-back charges back and down alike, as in fighting games.
bool charges(Direction wanted, Direction direction) {
  if (wanted == Direction::Centre || direction == Direction::Centre) return wanted == direction;
  const int apart = (static_cast<int>(direction) - static_cast<int>(wanted) + 8) % 8;
  return apart == 0 || (static_cast<int>(wanted) % 2 == 0 && (apart == 1 || apart == 7));
}

}  // namespace

Triggers::SequenceProgress* Triggers::find_progress(Action sequence, std::size_t step) {
  const auto found = std::ranges::find_if(progress, [&](const SequenceProgress& each) {
    return each.sequence == sequence && each.step == step;
  });
  return found == progress.end() ? nullptr : &*found;
}

bool Triggers::is_charged(const Scope& scope, Action sequence, std::size_t index) {
  const SequenceProgress* start = find_progress(sequence, SequenceProgress::charging + index);
  const double time = scope.catalog[sequence].steps[index].charge;
  return start && scope.times.now.reached(start->reached_at + scope.times.length(time));
}

bool Triggers::may_take_step(const Scope& scope, Action sequence, std::size_t index) {
  if (index == 0 || is_charged(scope, sequence, index - 1)) return true;
  const SequenceProgress* before = find_progress(sequence, index - 1);
  const double gap = scope.settings(sequence).gap.seconds * scope.player.timing_scale;
  return before && scope.times.is_within(before->reached_at, gap);
}

bool Triggers::completes(const Scope& scope, const SequenceStep& step, Gesture made) const {
  const auto is_there = [&](Gesture part) {
    const State& state = states[part.action.id];
    if (part == made) return true;
    if (scope.catalog[part.action].kind == ActionKind::Stick)
      return state.direction == part.direction;
    return has(part.action, ActionFlag::Announced) &&
           scope.times.is_within(state.pressed_at, together_time * scope.player.timing_scale);
  };
  return std::ranges::count(step.together, made) > 0 &&
         std::ranges::all_of(step.together, is_there);
}

bool Triggers::ends_charge(const Scope& scope, Action sequence, std::size_t index, Move move) {
  const Gesture wanted = scope.catalog[sequence].steps[index].together[0];
  if (wanted.action != move.gesture.action) return false;
  const SequenceProgress* start = find_progress(sequence, SequenceProgress::charging + index);
  if (!move.is_release && charges(wanted.direction, move.gesture.direction)) {
    if (!start && may_take_step(scope, sequence, index))
      progress.push_back({sequence, SequenceProgress::charging + index, scope.times.now});
    return false;
  }
  const bool was_charged = is_charged(scope, sequence, index);
  if (start) progress.erase(progress.begin() + (start - progress.data()));
  return was_charged;
}

void Triggers::advance_sequence(const Scope& scope, Action sequence, Move move, bool may_fire) {
  const std::vector<SequenceStep>& steps = scope.catalog[sequence].steps;
  bool is_done = false;
  // From the last step back, so that one input is one step.
  for (std::size_t index = steps.size(); index-- > 0;) {
    const bool is_made = steps[index].charge > 0
                             ? ends_charge(scope, sequence, index, move)
                             : !move.is_release && completes(scope, steps[index], move.gesture) &&
                                   may_take_step(scope, sequence, index);
    if (!is_made || !move.is_deliberate || is_done) continue;
    is_done = index + 1 == steps.size();
    SequenceProgress* reached = find_progress(sequence, index);
    (reached ? *reached : progress.emplace_back()) = {sequence, index, scope.times.now};
    if (!is_done) states[sequence.id].reason = Reason::TriggerNotMet;
  }
  if (!is_done) return;

  // A first step that is still being held starts to charge afresh.
  std::erase_if(progress, [&](const SequenceProgress& each) {
    return each.sequence == sequence && each.step != SequenceProgress::charging;
  });
  if (SequenceProgress* held = find_progress(sequence, SequenceProgress::charging))
    held->reached_at = scope.times.now;
  if (!may_fire) return;
  engage(scope, sequence, Manner::Plain);
  disengage(scope, sequence, Manner::Plain);
}

}  // namespace takt::detail
