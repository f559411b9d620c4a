#include "schedule/due_list.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <tuple>
#include <utility>

namespace takt::detail {
namespace {

constexpr std::uint64_t max_rank = ~std::uint64_t{0} >> slot_bits;
constexpr std::size_t few = 32;

std::uint64_t rank_of(std::uint64_t key) { return key >> slot_bits; }

// Neither sort branches on a key: a mispredicted comparison costs as much as a whole firing.
void sort_by_counting_smaller(std::span<std::uint64_t> keys) {
  std::array<std::uint64_t, few> sorted;  // NOLINT(*-member-init): each is written before use
  for (const std::uint64_t key : keys) {
    std::size_t smaller = 0;
    for (const std::uint64_t other : keys) smaller += other < key ? 1 : 0;
    sorted[smaller] = key;
  }
  std::copy_n(sorted.begin(), keys.size(), keys.begin());
}

void radix_sort(std::span<std::uint64_t> keys, std::span<std::uint64_t> scratch) {
  std::uint64_t lowest = max_rank;
  std::uint64_t highest = 0;
  for (const std::uint64_t key : keys) {
    lowest = std::min(lowest, rank_of(key));
    highest = std::max(highest, rank_of(key));
  }
  std::span<std::uint64_t> from = keys;
  std::span<std::uint64_t> to = scratch;
  for (int shift = 0; (highest - lowest) >> shift != 0; shift += 8) {
    const auto digit = [&](std::uint64_t key) { return ((rank_of(key) - lowest) >> shift) % 256; };
    std::array<std::uint32_t, 256> starts{};
    for (const std::uint64_t key : from) ++starts[digit(key)];
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts) total += std::exchange(start, total);
    for (const std::uint64_t key : from) to[starts[digit(key)]++] = key;
    std::swap(from, to);
  }
  if (from.data() != keys.data()) std::copy(from.begin(), from.end(), keys.begin());
}

void sort_by_rank(std::span<std::uint64_t> keys, std::vector<std::uint64_t>& scratch) {
  if (keys.size() <= few) return sort_by_counting_smaller(keys);
  if (scratch.size() < keys.size()) scratch.resize(keys.size());
  radix_sort(keys, std::span(scratch).first(keys.size()));
}

}  // namespace

void DueList::fill(Wheel& wheel, TimerNodes& nodes, std::int64_t now) {
  keys_.clear();
  next_ = 0;
  wheel.take_due(nodes, now, keys_);
  for (std::uint64_t& key : keys_) {
    TimerNode& node = nodes[key];
    node.place = TimerNode::due;
    // All that are more than 18 minutes late share rank 0.
    const auto late = static_cast<std::uint64_t>(now - node.deadline_ns);
    key |= (max_rank - std::min(late, max_rank)) << slot_bits;
  }
  if (keys_.size() < 2) return;
  sort_by_rank(keys_, scratch_);

  for (std::size_t first = 0, end = 1; first < keys_.size(); first = end++) {
    while (end < keys_.size() && rank_of(keys_[end]) == rank_of(keys_[first])) ++end;
    if (end - first > 1) order_ties(nodes, std::span(keys_).subspan(first, end - first));
  }
}

void DueList::order_ties(const TimerNodes& nodes, std::span<std::uint64_t> keys) {
  bool rank_suffices = rank_of(keys.front()) != 0;
  for (std::uint64_t& key : keys) {
    const std::uint64_t order = nodes[slot_of(key)].order;
    rank_suffices = rank_suffices && order <= max_rank;
    key = order << slot_bits | slot_of(key);
  }
  if (rank_suffices) return sort_by_rank(keys, scratch_);
  std::sort(keys.begin(), keys.end(), [&](std::uint64_t left, std::uint64_t right) {
    const TimerNode& a = nodes[slot_of(left)];
    const TimerNode& b = nodes[slot_of(right)];
    return std::tie(a.deadline_ns, a.order) < std::tie(b.deadline_ns, b.order);
  });
}

void DueList::add(const TimerNodes& nodes, Slot slot, std::int64_t deadline) {
  repeats_.push_back({deadline, nodes[slot].order, slot});
  std::push_heap(repeats_.begin(), repeats_.end(), std::greater{});
}

void DueList::pop_repeat() {
  std::pop_heap(repeats_.begin(), repeats_.end(), std::greater{});
  repeats_.pop_back();
}

Slot DueList::earlier_of_repeat_and(Slot other, const TimerNodes& nodes) {
  while (!repeats_.empty() && nodes[repeats_.front().slot].place != TimerNode::due) pop_repeat();
  if (repeats_.empty()) return other;
  const Repeat& first = repeats_.front();
  if (other == no_slot) return first.slot;
  return first < Repeat{nodes[other].deadline_ns, nodes[other].order, other} ? first.slot : other;
}

}  // namespace takt::detail
