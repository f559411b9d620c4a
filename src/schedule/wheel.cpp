#include "schedule/wheel.hpp"

#include <cstring>
#include <utility>

#include "schedule/key_sort.hpp"

namespace takt::detail {
namespace {

constexpr std::int64_t stale = -1;

}  // namespace

void Wheel::allocate() { tails_.assign(levels * ring, empty); }

// It gets no cell, so that none that is being fired can be taken for its.
void Wheel::insert_overdue(TimerNode& node, Slot slot) {
  node.place = place_ + 2;
  overdue_.push_back(slot);
  earliest_ = 0;
}

std::uint32_t Wheel::add_chunk(std::uint32_t bucket) {
  std::uint32_t chunk = free_chunk_;
  if (chunk != 0) {
    free_chunk_ = static_cast<std::uint32_t>(cells_[chunk]);
    prefetch(&cells_[free_chunk_], &cells_[free_chunk_ + chunk_size - 1]);
  } else {
    chunk = std::max(static_cast<std::uint32_t>(cells_.size()), chunk_size);
    // By a quarter: doubling would leave up to a cell unused for each timer.
    if (cells_.capacity() < chunk + chunk_size) cells_.reserve(chunk + chunk / 4 + chunk_size);
    cells_.resize(chunk + chunk_size);
  }
  const std::uint32_t tail = tails_[bucket];
  cells_[chunk] = ((cells_[tail / chunk_size * chunk_size] >> 32) + 1) << 32 | tail;
  ++chunks_[bucket / ring];
  if (bucket < ring) occupied_[bucket / 64] |= std::uint64_t{1} << bucket % 64;
  return chunk + 1;
}

template <class Visit>
inline void Wheel::take_chunk(std::uint32_t bucket, Visit visit) {
  const std::uint32_t tail = tails_[bucket];
  const std::uint32_t chunk = tail / chunk_size * chunk_size;
  const auto before = tails_[bucket] = static_cast<std::uint32_t>(cells_[chunk]);
  prefetch(&cells_[before / chunk_size * chunk_size], &cells_[before]);
  --chunks_[bucket / ring];
  visit(chunk + 1, tail + 1);
  cells_[chunk] = std::exchange(free_chunk_, chunk);
}

std::int64_t Wheel::deadline_of(const TimerNodes& nodes, std::uint32_t level, Cell cell) const {
  const std::uint64_t start = cursor_ << unit_bits;
  if (level < 2)
    return static_cast<std::int64_t>(start + ((cell - (start << slot_bits)) >> slot_bits));
  // Higher rings span more than a cell holds.
  const TimerNode& node = nodes[cell & no_slot];
  const bool is_its = node.place == place_ && node.deadline_ns > taken_until_ &&
                      (static_cast<Cell>(node.deadline_ns) << slot_bits ^ cell) <= no_slot;
  return is_its && static_cast<std::uint64_t>(node.deadline_ns) >= start ? node.deadline_ns : stale;
}

std::uint64_t Wheel::next_occupied(std::uint64_t unit) const {
  const std::uint64_t later = occupied_[unit % ring / 64] >> unit % 64;
  return later != 0 ? unit + static_cast<std::uint64_t>(std::countr_zero(later)) : (unit | 63) + 1;
}

// Whole chunks are copied, which takes no guess at their lengths.
void Wheel::gather(std::uint64_t last) {
  for (std::uint64_t unit = next_occupied(cursor_); unit <= last; unit = next_occupied(unit + 1)) {
    const std::uint32_t bucket = bucket_at(0, unit);
    while (tails_[bucket] != empty) {
      if (near_.size() < near_count_ + chunk_size) [[unlikely]]
        near_.resize(near_count_ + near_count_ / 4 + chunk_size);
      take_chunk(bucket, [&](std::uint32_t first, std::uint32_t end) {
        std::memcpy(&near_[near_count_], &cells_[first], (chunk_size - 1) * sizeof(Cell));
        near_count_ += end - first;
      });
    }
    occupied_[bucket / 64] &= ~(std::uint64_t{1} << bucket % 64);
  }
}

// They are further behind than a cell can say.
void Wheel::make_near_overdue(TimerNodes& nodes) {
  for (const Cell cell : std::span(near_).first(near_count_)) {
    const auto slot = static_cast<Slot>(cell & no_slot);
    if (nodes[slot].place == place_ && nodes[slot].deadline_ns == deadline_of(nodes, 0, cell))
      insert_overdue(nodes[slot], slot);
  }
  cell_count_ -= std::exchange(near_count_, 0);
}

// With no branch, which saves guessing at each, and lets their timers be fetched together.
template <class Keeps>
std::size_t Wheel::split_near(Cell origin, Cell* due, Keeps keeps) {
  std::size_t kept = 0;
  std::size_t later = 0;
  Cell* const near = near_.data();
  for (const Cell cell : std::span(near, near_count_)) {
    const bool is_due = cell - origin <= (Cell{reach} << slot_bits | no_slot);
    near[later] = cell;
    later += is_due ? 0U : 1U;
    due[kept] = cell - origin;
    kept += static_cast<std::size_t>(is_due) & static_cast<std::size_t>(keeps(cell - origin));
  }
  cell_count_ -= std::exchange(near_count_, later) - later;
  return kept;
}

std::uint64_t Wheel::next_boundary() const {
  std::uint32_t level = 0;
  while (level < levels && chunks_[level] == 0) ++level;
  const std::uint32_t shift = std::max(level, 1U) * level_bits;
  return ((cursor_ >> shift) + 1) << shift;
}

TAKT_HOT void Wheel::move_chunk_down(const TimerNodes& nodes, std::uint32_t level,
                                     std::uint64_t unit) {
  take_chunk(bucket_at(level, unit), [&](std::uint32_t first, std::uint32_t end) TAKT_HOT_LAMBDA {
    cell_count_ -= end - first;
    for (std::uint32_t i = first; i < end; ++i) {
      const Cell cell = cells_[i];
      if (level == 1) {
        append(bucket_at(0, cell >> (slot_bits + unit_bits)), cell);
        continue;
      }
      const auto own = static_cast<std::uint64_t>(deadline_of(nodes, level, cell)) >> unit_bits;
      if ((own ^ unit) >> level * level_bits == 0) append(bucket_at(level - 1, own), cell);
    }
  });
}

// What is left of the buckets that begin here moves down, from the highest.
void Wheel::enter(const TimerNodes& nodes, std::uint64_t unit) {
  cursor_ = unit;
  const std::uint32_t top = static_cast<std::uint32_t>(std::countr_zero(unit)) / level_bits;
  for (std::uint32_t level = std::min(top, levels - 1); level > 0; --level) {
    while (tails_[bucket_at(level, unit)] != empty) move_chunk_down(nodes, level, unit);
  }
}

// At a pace that empties each ring's next bucket by the time that the cursor gets there.
void Wheel::move_some_down(const TimerNodes& nodes, std::int64_t now) {
  const auto passed = static_cast<double>(now - taken_until_);
  for (std::uint32_t level = 1; level < levels; ++level) {
    const std::uint32_t shift = level * level_bits;
    const std::uint64_t next = (cursor_ >> shift) + 1;
    const std::uint32_t bucket = bucket_at(level, next << shift);
    if (tails_[bucket] == empty) continue;
    const auto left =
        static_cast<double>((next << (shift + unit_bits)) - static_cast<std::uint64_t>(now));
    const auto chunks = static_cast<double>(cells_[tails_[bucket] / chunk_size * chunk_size] >> 32);
    for (auto quota = static_cast<std::int64_t>(chunks * passed / (left + passed));
         quota >= 0 && tails_[bucket] != empty; --quota) {
      move_chunk_down(nodes, level, next << shift);
    }
  }
}

std::size_t Wheel::take_due(TimerNodes& nodes, std::int64_t now, std::vector<Cell>& cells,
                            std::vector<Slot>& others) {
  const std::uint64_t target = static_cast<std::uint64_t>(now) >> unit_bits;
  for (;;) {
    const std::uint64_t boundary =
        target >> level_bits == cursor_ >> level_bits ? target + 1 : next_boundary();
    if (chunks_[0] > 0) gather(std::min(target, boundary - 1));
    if (now - static_cast<std::int64_t>(cursor_ << unit_bits) >= reach) make_near_overdue(nodes);
    if (boundary > target) break;
    enter(nodes, boundary);
  }
  cursor_ = target;

  if (cells.size() < near_count_ + KeySort::room_behind) [[unlikely]]
    cells.resize(near_.size() + KeySort::room_behind);
  const Cell origin = static_cast<Cell>(now - reach) << slot_bits;
  const auto is_fresh = [first = nodes.data(), place = place_, now](Cell cell) {
    return is_cell_of(first[cell & no_slot], cell, place, now - reach);
  };
  const std::size_t due = cell_count_ > size_
                              ? split_near(origin, cells.data(), is_fresh)
                              : split_near(origin, cells.data(), [](Cell) { return true; });

  for (const Slot slot : overdue_) {
    if (nodes[slot].place != place_ + 2) continue;
    nodes[slot].place = TimerNode::due;
    others.push_back(slot);
    --size_;
  }
  overdue_.clear();

  if (cell_count_ > many_cells) move_some_down(nodes, now);
  taken_until_ = now;
  const std::uint64_t next = near_count_ > 0  ? cursor_
                             : chunks_[0] > 0 ? next_occupied(cursor_)
                                              : next_boundary();
  constexpr auto never = static_cast<std::uint64_t>(std::numeric_limits<std::int64_t>::max());
  earliest_ = static_cast<std::int64_t>(std::min(next, never >> unit_bits) << unit_bits);
  return due;
}

// Those that are due by now have their cells with whoever is firing them.
void Wheel::rebuild(const TimerNodes& nodes) {
  std::fill(tails_.begin(), tails_.end(), empty);
  cells_.clear();
  overdue_.clear();
  chunks_ = {};
  occupied_ = {};
  cell_count_ = near_count_ = free_chunk_ = 0;
  for (Slot slot = 0; slot < nodes.size(); ++slot) {
    const TimerNode& node = nodes[slot];
    if (node.place == place_ && node.deadline_ns > taken_until_) add_cell(node.deadline_ns, slot);
    if (node.place == place_ + 2) overdue_.push_back(slot);
  }
}

}  // namespace takt::detail
