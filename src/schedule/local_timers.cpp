#include "schedule/local_timers.hpp"

#include <algorithm>

namespace takt::detail {

void LocalTimers::join(Slot slot, Index clock) {
  if (clock >= lanes_.size()) lanes_.resize(clock + 1);
  if (slot >= members_.size()) members_.resize(slot + 1);
  const Slot next = std::exchange(lanes_[clock].first_member, slot);
  members_[slot] = {clock, next, no_slot};
  if (next != no_slot) members_[next].previous = slot;
}

void LocalTimers::leave(Slot slot) {
  const auto [clock, next, previous] = members_[slot];
  (previous == no_slot ? lanes_[clock].first_member : members_[previous].next) = next;
  if (next != no_slot) members_[next].previous = previous;
}

void LocalTimers::insert(Slot slot, std::int64_t deadline) {
  PairingHeaps::Index& heap = lanes_[clock_of(slot)].timers;
  timers_.insert(heap, slot, deadline);
  if (heap == slot) mark_stale(clock_of(slot));
  ++size_;
}

// Its clock may be woken for nothing, which costs less than moving that now.
void LocalTimers::remove(Slot slot) {
  timers_.remove(lanes_[clock_of(slot)].timers, slot);
  --size_;
}

void LocalTimers::forget(Index clock) {
  if (clock >= lanes_.size()) return;
  unlist(clock);
  // Those that have moved away since the last step.
  while (lanes_[clock].children != PairingHeaps::empty) unlist(lanes_[clock].children);
}

void LocalTimers::mark_stale(Index clock) {
  if (clock >= lanes_.size()) lanes_.resize(clock + 1);
  if (!std::exchange(lanes_[clock].is_stale, true)) stale_.push_back(clock);
}

void LocalTimers::unlist(Index clock) {
  Lane& lane = lanes_[clock];
  if (std::exchange(lane.is_listed, false)) clocks_.remove(children_of(lane.listed_under), clock);
}

void LocalTimers::list(const LocalClocks& clocks, Index clock) {
  lanes_[clock].is_stale = false;
  unlist(clock);
  if (!clocks[clock].live) return;
  const std::int64_t earliest =
      std::min(timers_.first_key(lanes_[clock].timers), clocks_.first_key(lanes_[clock].children));
  const std::int64_t wake = clocks.parent_time_of(clock, earliest);
  if (wake == std::numeric_limits<std::int64_t>::max()) return;

  const Index parent = clocks[clock].parent;
  if (parent != LocalClocks::none && parent >= lanes_.size()) lanes_.resize(parent + 1);
  lanes_[clock].is_listed = true;
  lanes_[clock].listed_under = parent;
  clocks_.insert(children_of(parent), clock, wake);
  if (parent != LocalClocks::none && children_of(parent) == clock) mark_stale(parent);
}

void LocalTimers::take_due(GameClock& game, std::vector<Slot>& slots) {
  game.locals.take_changed([this](Index clock) {
    if (clock < lanes_.size()) mark_stale(clock);
  });
  // The list grows as changes go up the tree.
  for (std::size_t i = 0; i < stale_.size(); ++i) list(game.locals, stale_[i]);
  stale_.clear();
  take_due_under(game, LocalClocks::none, slots);
}

void LocalTimers::take_due_under(const GameClock& game, Index clock, std::vector<Slot>& slots) {
  const ClockReading& reading = game.locals.read(game, clock);
  if (reading.last_advance == Ticks{}) return;
  while (clock != LocalClocks::none && timers_.first_key(lanes_[clock].timers) <= reading.now.ns) {
    slots.push_back(lanes_[clock].timers);
    remove(slots.back());
  }
  while (clocks_.first_key(children_of(clock)) <= reading.now.ns) {
    const Index child = children_of(clock);
    unlist(child);
    mark_stale(child);
    take_due_under(game, child, slots);
  }
}

}  // namespace takt::detail
