#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "schedule/key_sort.hpp"
#include "schedule/timer_node.hpp"
#include "schedule/wheel.hpp"

namespace takt::detail {

/// The timers of one clock that are due in this step, by deadline and then by order. Most are the
/// wheel's cells, sorted; the rest are marked `due`, in a heap. A timer leaves it by getting
/// another place or deadline.
class DueList {
 public:
  /// False if that gives none.
  bool fill(Wheel& wheel, TimerNodes& nodes, std::int64_t now);
  /// For one that is `due`: its next period ends in this step too, or it is of a local clock.
  /// `deadline` is on this list's clock.
  void add(const TimerNodes& nodes, Slot slot, std::int64_t deadline);

  /// The next timer to fire, or `no_slot`.
  [[nodiscard]] TAKT_HOT Slot front(const TimerNodes& nodes) {
    Slot first = no_slot;
    for (; next_ != end_; ++next_) {
      if (end_ - next_ > ahead) prefetch(nodes[slot_of(next_[ahead])]);
      if (!Wheel::is_cell_of(nodes[slot_of(*next_)], *next_, place_, origin_)) continue;
      first = slot_of(*next_);
      break;
    }
    return others_.empty() ? first : earlier_of_other_and(first, nodes);
  }

  /// Pops timers and calls `fire(slot, node)` while that gives true, and there are only cells. It
  /// may give true only if it has added no timer and nothing to this list.
  template <class Fire>
  TAKT_HOT void pop_cells(TimerNodes& nodes, Fire fire) {
    if (!others_.empty()) return;
    TimerNode* const first = nodes.data();
    const Wheel::Cell* const end = end_;
    const std::int64_t origin = origin_;
    const std::uint32_t place = place_;
    for (const Wheel::Cell* next = next_; next != end;) {
      if (end - next > ahead) prefetch(first[slot_of(next[ahead])]);
      const Wheel::Cell cell = *next;
      next_ = ++next;
      TimerNode& node = first[slot_of(cell)];
      if (!Wheel::is_cell_of(node, cell, place, origin)) [[unlikely]]
        continue;
      if (!fire(slot_of(cell), node)) [[unlikely]]
        return;
    }
  }

  /// A timer that is likely to fire after so many others, or `no_slot`.
  [[nodiscard]] Slot peek(std::ptrdiff_t others) const {
    return end_ - next_ > others ? slot_of(next_[others]) : no_slot;
  }

  /// `slot` is what `front` gave.
  TAKT_HOT void pop(const TimerNodes& nodes, Slot slot) {
    nodes[slot].place == TimerNode::due ? pop_other() : void(++next_);
  }

 private:
  static constexpr std::ptrdiff_t ahead = 16;
  static constexpr std::size_t cached_nodes = 20'000;  // so many stay near the processor

  struct Other {
    std::int64_t deadline;
    std::uint64_t order;
    Slot slot;
    friend auto operator<=>(const Other&, const Other&) = default;
  };

  static Slot slot_of(std::uint64_t key) { return static_cast<Slot>(key) & no_slot; }
  Slot earlier_of_other_and(Slot first, const TimerNodes& nodes);
  void pop_other();
  /// If they are few and more than a handful, they have been sorted roughly.
  TAKT_COLD void sort(const TimerNodes& nodes, std::span<Wheel::Cell> cells);
  void order_ties(const TimerNodes& nodes, std::span<Wheel::Cell> ties);

  const Wheel::Cell* next_ = nullptr;
  const Wheel::Cell* end_ = nullptr;
  std::int64_t origin_ = 0;
  std::uint32_t place_ = 0;
  std::vector<Other> others_;
  std::vector<Wheel::Cell> cells_;
  std::vector<Slot> taken_;
  KeySort sorter_;
};

}  // namespace takt::detail
