#include "schedule/due_list.hpp"

#include <algorithm>
#include <functional>

namespace takt::detail {

bool DueList::fill(Wheel& wheel, TimerNodes& nodes, std::int64_t now) {
  const bool has_stale_cells = wheel.has_stale_cells();
  wheel.take_due(nodes, now, cells_, taken_);
  for (const Slot slot : taken_) add(nodes, slot, nodes[slot].deadline_ns);
  taken_.clear();
  origin_ = now - Wheel::reach;
  place_ = wheel.place();
  if (has_stale_cells) drop_stale(nodes);
  next_ = cells_.data();
  end_ = next_ + cells_.size();
  if (cells_.size() < 2) return !cells_.empty() || !others_.empty();

  sorter_.sort(cells_);
  const auto ties = [&](std::size_t a, std::size_t b) {
    return (cells_[a] ^ cells_[b]) <= no_slot;
  };
  bool has_ties = false;
  for (std::size_t i = 1; i < cells_.size(); ++i) has_ties |= ties(i - 1, i);
  // A few hundred are still in the cache when they fire.
  if (has_ties || cells_.size() <= ahead) {
    for (const Wheel::Cell cell :
         std::span(cells_).first(std::min<std::size_t>(cells_.size(), 1000)))
      prefetch(nodes[slot_of(cell)]);
  }
  for (std::size_t end = 1; has_ties && end < cells_.size(); ++end) {
    if (!ties(end - 1, end)) continue;
    const std::size_t first = end - 1;
    while (end < cells_.size() && ties(first, end)) ++end;
    order_ties(nodes, std::span(cells_).subspan(first, end - first));
  }
  return true;
}

// With no branch, which saves guessing at each, and lets their timers be fetched together.
void DueList::drop_stale(const TimerNodes& nodes) {
  std::size_t kept = 0;
  for (const Wheel::Cell cell : cells_) {
    cells_[kept] = cell;
    kept += is_cell_of(nodes[slot_of(cell)], cell, place_, origin_) ? 1U : 0U;
  }
  cells_.resize(kept);
}

// A stale cell may have any order, and so any place among them.
void DueList::order_ties(const TimerNodes& nodes, std::span<Wheel::Cell> ties) {
  const auto order_of = [&](Wheel::Cell cell) { return nodes[slot_of(cell)].order; };
  const auto is_before = [&](Wheel::Cell a, Wheel::Cell b) { return order_of(a) < order_of(b); };
  if (std::is_sorted(ties.begin(), ties.end(), is_before)) return;

  const Wheel::Cell time = ties[0] - slot_of(ties[0]);
  std::uint64_t all_orders = 0;
  for (Wheel::Cell& cell : ties) {
    all_orders |= order_of(cell);
    cell = order_of(cell) << slot_bits | slot_of(cell);
  }
  all_orders >> (64 - slot_bits) == 0 ? sorter_.sort(ties)
                                      : std::sort(ties.begin(), ties.end(), is_before);
  for (Wheel::Cell& cell : ties) cell = time | slot_of(cell);
}

void DueList::add(const TimerNodes& nodes, Slot slot, std::int64_t deadline) {
  others_.push_back({deadline, nodes[slot].order, slot});
  std::push_heap(others_.begin(), others_.end(), std::greater{});
}

void DueList::pop_other() {
  std::pop_heap(others_.begin(), others_.end(), std::greater{});
  others_.pop_back();
}

Slot DueList::earlier_of_other_and(Slot first, const TimerNodes& nodes) {
  while (!others_.empty() && nodes[others_.front().slot].place != TimerNode::due) pop_other();
  if (others_.empty()) return first;
  const Other& other = others_.front();
  if (first == no_slot) return other.slot;
  return other < Other{nodes[first].deadline_ns, nodes[first].order, first} ? other.slot : first;
}

}  // namespace takt::detail
