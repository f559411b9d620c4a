#include "schedule/wheel.hpp"

namespace takt::detail {

void Wheel::allocate() {
  cells_.resize(chunk_size);
  tails_.assign(bucket_count, empty);
}

std::uint32_t Wheel::add_chunk(std::uint32_t bucket) {
  std::uint32_t chunk = free_chunk_;
  if (chunk != 0) {
    free_chunk_ = cells_[chunk + link_cell];
  } else {
    chunk = static_cast<std::uint32_t>(cells_.size());
    cells_.resize(chunk + chunk_size);
  }
  cells_[chunk + link_cell] = tails_[bucket];
  cells_[chunk + bucket_cell] = bucket;
  occupied_[bucket / 64] |= std::uint64_t{1} << bucket % 64;
  return chunk + first_slot_cell;
}

void Wheel::drop_last_chunk(std::uint32_t bucket) {
  const std::uint32_t chunk = tails_[bucket] / chunk_size * chunk_size;
  tails_[bucket] = cells_[chunk + link_cell];
  cells_[chunk + link_cell] = free_chunk_;
  free_chunk_ = chunk;
  if (tails_[bucket] == empty) occupied_[bucket / 64] &= ~(std::uint64_t{1} << bucket % 64);
}

void Wheel::remove(TimerNodes& nodes, Slot slot) {
  const std::uint32_t cell = nodes[slot].place;
  const std::uint32_t bucket = cells_[cell / chunk_size * chunk_size + bucket_cell];
  const std::uint32_t tail = tails_[bucket];
  --size_;
  cells_[cell] = cells_[tail];
  nodes[cells_[cell]].place = cell;
  if (tail % chunk_size == first_slot_cell) {
    drop_last_chunk(bucket);
  } else {
    --tails_[bucket];
  }
}

void Wheel::empty_bucket(std::uint32_t bucket, std::vector<std::uint64_t>& slots) {
  while (tails_[bucket] != empty) {
    const std::uint32_t tail = tails_[bucket];
    const std::uint32_t first = tail / chunk_size * chunk_size + first_slot_cell;
    slots.insert(slots.end(), cells_.data() + first, cells_.data() + tail + 1);
    size_ -= tail + 1 - first;
    drop_last_chunk(bucket);
  }
}

std::uint32_t Wheel::first_bucket() const {
  // Each level holds later deadlines than the one below, and nothing before the cursor.
  for (auto word = static_cast<std::uint32_t>(cursor_ % digits / 64); word < occupied_.size();
       ++word) {
    if (occupied_[word] != 0) {
      return word * 64 + static_cast<std::uint32_t>(std::countr_zero(occupied_[word]));
    }
  }
  return bucket_count;
}

std::uint64_t Wheel::start_of(std::uint32_t bucket) const {
  const std::uint32_t shift = bucket / digits * digit_bits;
  return ((cursor_ >> shift) / digits * digits + bucket % digits) << shift;
}

void Wheel::take_due(TimerNodes& nodes, std::int64_t now, std::vector<std::uint64_t>& slots) {
  const std::uint64_t target = static_cast<std::uint64_t>(now) >> unit_bits;
  const std::size_t first = slots.size();

  // Buckets of the lowest level are gathered. Higher ones are spread over the levels below.
  for (std::uint32_t bucket = first_bucket(); bucket < bucket_count && start_of(bucket) <= target;
       bucket = first_bucket()) {
    cursor_ = start_of(bucket);
    const std::size_t gathered = slots.size();
    empty_bucket(bucket, slots);
    if (bucket < digits) continue;
    for (std::size_t i = gathered; i < slots.size(); ++i) {
      if (i + 16 < slots.size()) prefetch(nodes[slots[i + 16]]);
      insert(nodes, static_cast<Slot>(slots[i]));
    }
    slots.resize(gathered);
  }
  cursor_ = target;
  const std::uint32_t next = first_bucket();
  earliest_ = next < bucket_count ? static_cast<std::int64_t>(start_of(next) << unit_bits)
                                  : std::numeric_limits<std::int64_t>::max();

  // The last bucket reaches past `now`. Swapping without a branch moves its later timers behind.
  std::size_t due = first;
  for (std::size_t i = first; i < slots.size(); ++i) {
    if (i + 16 < slots.size()) prefetch(nodes[slots[i + 16]]);
    const std::uint64_t slot = slots[i];
    slots[i] = slots[due];
    slots[due] = slot;
    due += nodes[slot].deadline_ns <= now ? 1U : 0U;
  }
  for (std::size_t i = due; i < slots.size(); ++i) insert(nodes, static_cast<Slot>(slots[i]));
  slots.resize(due);
}

}  // namespace takt::detail
