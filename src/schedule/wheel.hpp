#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

#include "schedule/timer_node.hpp"

namespace takt::detail {

/// Finds the due timers of one clock, in no order, at constant cost a timer.
///
/// A deadline is read as digits of base 256, in units of 8.4 ms. A timer sits in the bucket for the
/// highest digit in which it differs from the cursor, and moves down when the cursor gets there.
/// Buckets are chains of small arrays, so that their timers can be fetched from memory together,
/// and hold only indices, so that a copy is a few `memcpy`s.
class Wheel {
 public:
  void insert(TimerNodes& nodes, Slot slot) {
    TimerNode& node = nodes[slot];
    const std::uint32_t bucket = bucket_of(node.deadline_ns);
    if (tails_.empty()) allocate();
    std::uint32_t cell = tails_[bucket] + 1;
    if (cell % chunk_size == 0) cell = add_chunk(bucket);
    cells_[cell] = slot;
    node.place = tails_[bucket] = cell;
    earliest_ = std::min(earliest_, node.deadline_ns);
    ++size_;
  }

  void remove(TimerNodes& nodes, Slot slot);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool may_have_due(std::int64_t now) const { return now >= earliest_; }
  /// Takes out the timers that are due at `now`, and appends their slots.
  void take_due(TimerNodes& nodes, std::int64_t now, std::vector<std::uint64_t>& slots);

 private:
  static constexpr int unit_bits = 23;
  static constexpr std::uint32_t digit_bits = 8;
  static constexpr std::uint32_t digits = 1U << digit_bits;
  static constexpr std::uint32_t bucket_count = 5 * digits;

  // A chunk's cells: the last cell of the chunk before it, its bucket, then slots.
  static constexpr std::uint32_t chunk_size = 16;
  static constexpr std::uint32_t link_cell = 0;
  static constexpr std::uint32_t bucket_cell = 1;
  static constexpr std::uint32_t first_slot_cell = 2;
  // The last cell of a chunk that is never used, so an empty bucket looks like a full one.
  static constexpr std::uint32_t empty = chunk_size - 1;

  [[nodiscard]] std::uint32_t bucket_of(std::int64_t deadline) const {
    const auto unit = std::max(static_cast<std::uint64_t>(deadline) >> unit_bits, cursor_);
    const auto top_bit = static_cast<std::uint32_t>(63 - std::countl_zero((unit ^ cursor_) | 1));
    const std::uint32_t level = top_bit / digit_bits;
    return level * digits + static_cast<std::uint32_t>(unit >> (level * digit_bits)) % digits;
  }
  [[nodiscard]] std::uint64_t start_of(std::uint32_t bucket) const;
  /// `bucket_count` if all are empty.
  [[nodiscard]] std::uint32_t first_bucket() const;

  void allocate();
  std::uint32_t add_chunk(std::uint32_t bucket);
  void drop_last_chunk(std::uint32_t bucket);
  void empty_bucket(std::uint32_t bucket, std::vector<std::uint64_t>& slots);

  std::uint64_t cursor_ = 0;
  std::int64_t earliest_ = std::numeric_limits<std::int64_t>::max();  // no deadline is before it
  std::vector<std::uint32_t> tails_;                                  // each bucket's last cell
  std::vector<std::uint32_t> cells_;
  std::uint32_t free_chunk_ = 0;
  std::uint32_t size_ = 0;
  std::array<std::uint64_t, bucket_count / 64> occupied_{};
};

}  // namespace takt::detail
