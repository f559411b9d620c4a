#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "schedule/timer_node.hpp"
#include "schedule/wheel.hpp"

namespace takt::detail {

/// The timers of one clock that are due in this step, by deadline and then by order. A timer leaves
/// it as soon as its `place` is no longer `due`.
class DueList {
 public:
  void fill(Wheel& wheel, TimerNodes& nodes, std::int64_t now);

  /// The next timer to fire, or `no_slot`.
  [[nodiscard]] Slot front(const TimerNodes& nodes) {
    while (next_ < keys_.size() && nodes[slot_of(keys_[next_])].place != TimerNode::due) ++next_;
    if (next_ + 8 < keys_.size()) prefetch(nodes[slot_of(keys_[next_ + 8])]);
    const Slot first = next_ < keys_.size() ? slot_of(keys_[next_]) : no_slot;
    return repeats_.empty() ? first : earlier_of_repeat_and(first, nodes);
  }
  /// `slot` is what `front` gave.
  void pop(Slot slot) {
    if (!repeats_.empty() && repeats_.front().slot == slot) {
      pop_repeat();
    } else {
      ++next_;
    }
  }
  /// Adds a timer whose next period ends in this step too, or one of a local clock. `deadline` is
  /// on this list's clock.
  void add(const TimerNodes& nodes, Slot slot, std::int64_t deadline);

 private:
  struct Repeat {
    std::int64_t deadline;
    std::uint64_t order;
    Slot slot;

    friend auto operator<=>(const Repeat&, const Repeat&) = default;
  };

  static Slot slot_of(std::uint64_t key) { return static_cast<Slot>(key) & no_slot; }

  Slot earlier_of_repeat_and(Slot other, const TimerNodes& nodes);
  void pop_repeat();
  void order_ties(const TimerNodes& nodes, std::span<std::uint64_t> keys);

  std::vector<std::uint64_t> keys_;  // what is sorted by, above a slot
  std::size_t next_ = 0;
  std::vector<Repeat> repeats_;  // a heap
  std::vector<std::uint64_t> scratch_;
};

}  // namespace takt::detail
