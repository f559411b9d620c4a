#include "schedule/due_list.hpp"

#include <algorithm>
#include <functional>

namespace takt::detail {

TAKT_FLAT bool DueList::fill(Wheel& wheel, TimerNodes& nodes, std::int64_t now) {
  const auto passed = static_cast<std::uint64_t>(std::min(now - wheel.taken_until(), Wheel::reach));
  const std::size_t count = wheel.take_due(nodes, now, cells_, taken_);
  for (const Slot slot : taken_) add(nodes, slot, nodes[slot].deadline_ns);
  taken_.clear();
  origin_ = now - Wheel::reach;
  place_ = wheel.place();
  next_ = cells_.data();
  end_ = next_ + count;
  if (count < 2) return count > 0 || !others_.empty();

  const std::span<Wheel::Cell> cells(cells_.data(), count);
  // The range is wide enough that the 15 bits which count leave out the slots, so ties show.
  if (count <= KeySort::handful || count > KeySort::few ||
      !KeySort::sort_roughly(cells, (Wheel::reach - passed) << slot_bits,
                             std::max<std::uint64_t>(passed, 1 << 15) << slot_bits | no_slot)) {
    sort(nodes, cells);
  }
  if (nodes.size() > cached_nodes && count <= ahead) {
    for (const Wheel::Cell cell : cells) prefetch(nodes[slot_of(cell)]);
  }
  return true;
}

void DueList::sort(const TimerNodes& nodes, std::span<Wheel::Cell> cells) {
  cells.size() > KeySort::few ? sorter_.sort(cells) : KeySort::finish(cells);
  const auto ties = [&](std::size_t a, std::size_t b) { return (cells[a] ^ cells[b]) <= no_slot; };
  bool has_ties = false;
  for (std::size_t i = 1; i < cells.size(); ++i) has_ties |= ties(i - 1, i);
  if (!has_ties) return;
  // A few hundred are still in the cache when they fire.
  for (const Wheel::Cell cell : cells.first(std::min<std::size_t>(cells.size(), 1000)))
    prefetch(nodes[slot_of(cell)]);
  for (std::size_t end = 1; end < cells.size(); ++end) {
    if (!ties(end - 1, end)) continue;
    const std::size_t first = end - 1;
    while (end < cells.size() && ties(first, end)) ++end;
    order_ties(nodes, cells.subspan(first, end - first));
  }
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

TAKT_COLD void DueList::add(const TimerNodes& nodes, Slot slot, std::int64_t deadline) {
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
