#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

#include "schedule/timer_node.hpp"
#include "takt/detail/inlining.hpp"

namespace takt::detail {

/// Finds the due timers of one clock, in no order, at constant cost a timer.
///
/// It has rings of 256 buckets: of 16.8 ms in the lowest, and 128 times wider in each above. A
/// timer starts in the ring that its distance picks. The next bucket of each ring moves down bit by
/// bit, so that no step has to move a whole one.
///
/// Buckets are chains of small arrays of cells. A cell has the deadline beside the slot, so it
/// moves and is sorted without a look at its timer, which would miss the cache. Cancelling leaves
/// the cell, and that is found to be stale when its time comes. The cells of the bucket that the
/// clock is in wait in one array.
class Wheel {
 public:
  /// The low 40 bits of a deadline, which are 18 minutes, above a slot.
  using Cell = std::uint64_t;
  /// The most that `take_due` gives a cell late, in nanoseconds.
  static constexpr std::int64_t reach = std::int64_t{1} << 39;

  explicit Wheel(std::uint32_t lane) : place_(TimerNode::waiting + lane) {}

  /// Whether a cell that `take_due` gave, with times from `origin`, still stands for its timer.
  static bool is_cell_of(const TimerNode& node, Cell cell, std::uint32_t place,
                         std::int64_t origin) {
    const std::int64_t deadline = origin + static_cast<std::int64_t>(cell >> slot_bits);
    return ((node.place ^ place) | static_cast<std::uint64_t>(node.deadline_ns ^ deadline)) == 0;
  }
  /// The `place` of a timer that has a cell here.
  [[nodiscard]] std::uint32_t place() const { return place_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  TAKT_HOT void insert(TimerNodes& nodes, Slot slot) {
    TimerNode& node = nodes[slot];
    ++size_;
    if (tails_.empty()) allocate();
    if (node.deadline_ns <= taken_until_) return insert_overdue(node, slot);
    node.place = place_;
    earliest_ = std::min(earliest_, node.deadline_ns);
    add_cell(node.deadline_ns, slot);
  }
  /// For a timer that has just fired from a cell, and whose next deadline is yet to come.
  TAKT_HOT void insert_again(std::int64_t deadline, Slot slot) {
    earliest_ = std::min(earliest_, deadline);
    add_cell(deadline, slot);
  }
  /// The timer no longer waits. The caller gives it its next place.
  void remove() { --size_; }

  /// The cells that were due by this time have been taken.
  [[nodiscard]] std::int64_t taken_until() const { return taken_until_; }
  [[nodiscard]] bool may_have_due(std::int64_t now) const {
    return now >= earliest_ || cell_count_ > many_cells;
  }
  /// Puts the cells that are due at the front of `cells`, with times that count from `now - reach`,
  /// and gives their number. It leaves the room that `KeySort` needs. Due timers that have no
  /// cell are marked `due` and appended to `others`, and so are no longer in the wheel.
  std::size_t take_due(TimerNodes& nodes, std::int64_t now, std::vector<Cell>& cells,
                       std::vector<Slot>& others);
  /// If most cells are stale, it makes them anew from the timers.
  void tidy(const TimerNodes& nodes) {
    if (cell_count_ + overdue_.size() > size_ + nodes.size() + 1024) rebuild(nodes);
  }

 private:
  static constexpr int unit_bits = 24;
  static constexpr std::uint32_t level_bits = 7;
  static constexpr std::uint32_t levels = 6;
  static constexpr std::uint32_t ring = 256;
  /// Up to here a whole bucket can move down in one step.
  static constexpr std::size_t many_cells = 20'000;

  // A chunk's first cell has the number of chunks so far in its bucket, above the last cell of the
  // chunk before it.
  static constexpr std::uint32_t chunk_size = 16;
  // The last cell of a chunk that is never used, so an empty bucket looks like a full one.
  static constexpr std::uint32_t empty = chunk_size - 1;

  static std::uint32_t bucket_at(std::uint32_t level, std::uint64_t unit) {
    return level * ring + static_cast<std::uint32_t>(unit >> level * level_bits) % ring;
  }
  TAKT_HOT void add_cell(std::int64_t deadline, Slot slot) {
    const std::uint64_t unit = static_cast<std::uint64_t>(deadline) >> unit_bits;
    const std::uint64_t distance = unit - cursor_;
    // Which of the two lowest rings is anyone's guess, so that is chosen without a branch.
    const std::uint32_t lowest = distance >> level_bits == 0 ? ~0U : 0U;
    std::uint32_t bucket = (bucket_at(0, unit) & lowest) | (bucket_at(1, unit) & ~lowest);
    if (distance >> 2 * level_bits != 0) [[unlikely]]
      bucket =
          bucket_at(static_cast<std::uint32_t>(std::bit_width(distance) - 1) / level_bits, unit);
    append(bucket, static_cast<Cell>(deadline) << slot_bits | slot);
  }
  TAKT_HOT void append(std::uint32_t bucket, Cell cell) {
    std::uint32_t index = tails_[bucket] + 1;
    if (index % chunk_size == 0) [[unlikely]]
      index = add_chunk(bucket);
    tails_[bucket] = index;
    cells_[index] = cell;
    ++cell_count_;
  }

  TAKT_COLD void allocate();
  TAKT_COLD void insert_overdue(TimerNode& node, Slot slot);
  TAKT_COLD std::uint32_t add_chunk(std::uint32_t bucket);
  /// Calls `visit(first, end)` with the cells of the bucket's last chunk, and drops that.
  template <class Visit>
  TAKT_HOT void take_chunk(std::uint32_t bucket, Visit visit);
  /// -1 for a cell of a high ring that is stale.
  [[nodiscard]] std::int64_t deadline_of(const TimerNodes& nodes, std::uint32_t level,
                                         Cell cell) const;
  /// Moves the lowest ring's buckets, up to the unit `last`, to `near_`.
  void gather(std::uint64_t last);
  TAKT_COLD void make_near_overdue(TimerNodes& nodes);
  /// Moves the due ones from `near_` to `due`, if `keeps` them, and gives their number.
  template <class Keeps>
  std::size_t split_near(Cell origin, Cell* due, Keeps keeps);
  /// Moves a chunk of the bucket at `unit` to the ring below.
  void move_chunk_down(const TimerNodes& nodes, std::uint32_t level, std::uint64_t unit);
  TAKT_COLD void enter(const TimerNodes& nodes, std::uint64_t unit);
  TAKT_COLD void move_some_down(const TimerNodes& nodes, std::int64_t now);
  /// The first unit after the cursor at which a bucket of a ring that is in use begins.
  [[nodiscard]] std::uint64_t next_boundary() const;
  [[nodiscard]] std::uint64_t next_occupied(std::uint64_t unit) const;
  TAKT_COLD void rebuild(const TimerNodes& nodes);

  std::int64_t earliest_ = std::numeric_limits<std::int64_t>::max();  // it has no work before
  std::size_t cell_count_ = 0;
  std::size_t size_ = 0;
  std::int64_t taken_until_ = -1;
  std::uint64_t cursor_ = 0;  // that, in units
  std::uint32_t place_;
  std::uint32_t free_chunk_ = 0;
  std::vector<Cell> cells_;
  std::vector<Cell> near_;  // as far as `near_count_`
  std::size_t near_count_ = 0;
  std::vector<Slot> overdue_;
  std::array<std::uint32_t, levels> chunks_{};       // in each ring
  std::array<std::uint64_t, ring / 64> occupied_{};  // of the lowest
  std::vector<std::uint32_t> tails_;                 // each bucket's last cell
};

}  // namespace takt::detail
