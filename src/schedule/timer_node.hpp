#pragma once

#include <cstdint>
#include <vector>

#include "takt/detail/inlining.hpp"
#include "takt/detail/ticks.hpp"

namespace takt::detail {

/// An index into the timer nodes.
using Slot = std::uint32_t;
inline constexpr int slot_bits = 24;
inline constexpr Slot no_slot = (Slot{1} << slot_bits) - 1;
inline constexpr int generation_bits = 25;

/// One timer. Times are kept as their two fields, which saves the padding of `Ticks`.
struct TimerNode {
  // Values of `place`.
  static constexpr std::uint32_t vacant = 0;
  static constexpr std::uint32_t spent = 1;  // a one-shot whose callback is running
  static constexpr std::uint32_t paused = 2;
  static constexpr std::uint32_t due = 3;
  static constexpr std::uint32_t nested = 4;   // it waits for a local clock
  static constexpr std::uint32_t waiting = 5;  // plus its lane, and plus 2 while it is overdue
  /// The `lane` of every local clock.
  static constexpr std::uint32_t local_lane = 2;

  /// While paused, the time that remains.
  [[nodiscard]] Ticks deadline() const { return {deadline_ns, deadline_fraction}; }
  [[nodiscard]] Ticks period() const { return {period_ns, period_fraction}; }
  void set_deadline(Ticks time) {
    deadline_ns = time.ns;
    deadline_fraction = time.fraction;
  }

  std::int64_t deadline_ns;
  std::int64_t period_ns;  ///< 0 for a one-shot.
  std::uint64_t order;     ///< Breaks ties between deadlines.
  std::uint64_t payload;   ///< Or the index of its name or loop.
  std::uint32_t deadline_fraction;
  std::uint32_t period_fraction;
  std::uint32_t place;
  std::uint32_t generation : generation_bits;
  std::uint32_t lane : 2;  ///< Which of its set's two clocks, or `local_lane`.
  std::uint32_t named : 1;
  std::uint32_t loops : 1;
  std::uint32_t calls : 1;
  std::uint32_t grouped : 1;       ///< In a group, or owned.
  std::uint32_t skips_missed : 1;  ///< Fires once however many periods have passed.
};
static_assert(sizeof(TimerNode) == 48);

using TimerNodes = std::vector<TimerNode>;

/// Both ends of something that may lie on two cache lines. GCC drops a call that is not inline.
TAKT_HOT void prefetch([[maybe_unused]] const void* first, [[maybe_unused]] const void* last) {
#if defined(__GNUC__)
  __builtin_prefetch(first);
  __builtin_prefetch(last);
#endif
}
TAKT_HOT void prefetch(const TimerNode& node) { prefetch(&node.deadline_ns, &node.place); }

}  // namespace takt::detail
