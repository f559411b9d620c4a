#include "frontend/step_queue.hpp"

#include <algorithm>

#include "step/command_fields.hpp"
#include "step/input.hpp"
#include "support/assert.hpp"

namespace takt::detail {

void StepQueue::condense(StepInput& input) {
  if (!has_movement_) return;
  settled_events_ = detail::condense(input.events, settled_events_);
  settled_actions_ = detail::condense(input.actions, settled_actions_);
}

void StepQueue::begin_frame() {
  hurry();
  condense(waiting_);
  is_full_ = waiting_.events.size() + waiting_.actions.size() >= max_queued_events;
}

void StepQueue::add(const Command& command) {
  if (waiting_.commands.size() >= 2 * max_commands) {
    has_lost_ = true;
    return;
  }
  hurry();
  condense(waiting_);
  waiting_.add(command);
  settled_events_ = waiting_.events.size();
  settled_actions_ = waiting_.actions.size();
}

void StepQueue::take(double until, StepInput& input) {
  TAKT_ASSERT(input.empty());
  if (waiting_.empty()) return hurry();
  const auto later = std::partition_point(marks_.begin(), marks_.end(),
                                          [&](const Mark& mark) { return mark.time <= until; });
  if (later == marks_.end()) {
    waiting_.events.swap(input.events);
    waiting_.actions.swap(input.actions);
    waiting_.commands.swap(input.commands);
    // One large frame then warms the memory of both.
    waiting_.events.reserve(input.events.capacity());
    waiting_.actions.reserve(input.actions.capacity());
    condense(input);
    return clear();
  }

  const Mark end = *later;
  const auto first = [](const auto& list, std::size_t count) {
    return list.begin() + static_cast<std::ptrdiff_t>(count);
  };
  input.events.assign(waiting_.events.cbegin(), first(waiting_.events, end.events));
  input.actions.assign(waiting_.actions.cbegin(), first(waiting_.actions, end.actions));
  input.commands.swap(waiting_.commands);
  erase_front(waiting_, end.events, end.actions, 0);
  marks_.erase(marks_.begin(), later);
  for (Mark& mark : marks_) {
    mark.events -= end.events;
    mark.actions -= end.actions;
  }
  condense(input);
  settled_events_ = settled_actions_ = 0;
}

void StepQueue::clear() {
  waiting_.clear();
  marks_.clear();
  settled_events_ = settled_actions_ = 0;
  has_movement_ = is_full_ = false;
}

void StepQueue::renumber(const Seats& before, const Seats& now) {
  const auto move = [&](std::uint8_t& player) { player = now.player_of(before.person_of(player)); };
  for (ActionInput& each : waiting_.actions) move(each.player);
  for (PlacedCommand& each : waiting_.commands) {
    if (std::uint8_t* player = player_of(each.command)) move(*player);
  }
}

void StepQueue::forget_state_changes() {
  std::erase_if(waiting_.commands,
                [](const PlacedCommand& each) { return changes_state(each.command); });
}

}  // namespace takt::detail
