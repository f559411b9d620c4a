#include "schedule/key_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace takt::detail {
namespace {

constexpr std::uint32_t crowd = 16;

struct Range {
  explicit Range(std::span<const std::uint64_t> keys) : lowest(keys[0]), highest(keys[0]) {
    for (const std::uint64_t key : keys) {
      lowest = std::min(lowest, key);
      highest = std::max(highest, key);
    }
  }
  std::uint64_t lowest;
  std::uint64_t highest;
};

// Each goes to the place that the number of smaller ones gives. Eight are compared at once, and the
// loops have a fixed length, so their ends are not guessed wrong.
template <std::size_t Size>
bool sort_by_counting_smaller(std::uint64_t* keys, std::size_t count, std::uint64_t lowest,
                              int shift) {
  // NOLINTBEGIN(*-member-init): each is written before it is read
  std::array<std::uint64_t, Size> unsorted;
  std::array<std::int16_t, Size> rough;
  // NOLINTEND(*-member-init)
  std::fill_n(keys + count, std::min(Size, KeySort::room_behind),
              lowest + (std::uint64_t{0x7fff} << shift));
  for (std::size_t i = 0; i < Size; ++i) {
    unsorted[i] = keys[i];
    rough[i] = static_cast<std::int16_t>((keys[i] - lowest) >> shift);
  }
  std::array<std::uint16_t, Size> smaller{};
  for (const std::int16_t other : rough) {
    for (std::size_t i = 0; i < Size; ++i)
      smaller[i] = static_cast<std::uint16_t>(smaller[i] + (other < rough[i] ? 1 : 0));
  }
  std::uint16_t total = 0;
  for (const std::uint16_t each : smaller) total += each;
  if (total == count * (count - 1) / 2 + count * (Size - count)) {
    for (std::size_t i = 0; i < Size; ++i) keys[smaller[i]] = unsorted[i];
    return true;
  }
  std::array<std::uint8_t, Size> equals{};
  for (std::size_t i = 0; i < Size; ++i) keys[smaller[i] + equals[smaller[i]]++] = unsorted[i];
  return false;
}

int shift_to(int bits, std::uint64_t range) {
  return std::max(static_cast<int>(std::bit_width(range)) - bits, 0);
}

}  // namespace

// Neighbours swap without a branch.
void KeySort::finish(std::span<std::uint64_t> keys) {
  std::uint64_t greatest = keys[0];
  std::uint64_t before = 0;
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const std::uint64_t swap = keys[i] < greatest ? ~std::uint64_t{0} : 0;
    const std::uint64_t difference = (keys[i] ^ greatest) & swap;
    const std::uint64_t lesser = greatest ^ difference;
    greatest = keys[i] ^ difference;
    std::size_t place = i - 1;
    if (lesser < before) {
      for (; place > 0 && lesser < keys[place - 1]; --place) keys[place] = keys[place - 1];
    }
    keys[place] = lesser;
    before = keys[i - 1];
  }
  keys.back() = greatest;
}

bool KeySort::sort_roughly(std::span<std::uint64_t> keys, std::uint64_t lowest,
                           std::uint64_t range) {
  static constexpr std::array by_eights{
      sort_by_counting_smaller<8>,   sort_by_counting_smaller<16>, sort_by_counting_smaller<32>,
      sort_by_counting_smaller<32>,  sort_by_counting_smaller<48>, sort_by_counting_smaller<48>,
      sort_by_counting_smaller<few>, sort_by_counting_smaller<few>};
  return by_eights[(keys.size() - 1) / 8](keys.data(), keys.size(), lowest, shift_to(15, range));
}

void KeySort::sort(std::span<std::uint64_t> keys) {
  if (scratch_.size() < keys.size() + room_behind) scratch_.resize(keys.size() + room_behind);
  if (keys.size() > few) {
    spread(keys, 0);
  } else if (keys.size() > handful) {
    const Range range(keys);
    std::copy(keys.begin(), keys.end(), scratch_.begin());
    sort_roughly({scratch_.data(), keys.size()}, range.lowest, range.highest - range.lowest);
    std::copy_n(scratch_.begin(), keys.size(), keys.begin());
  }
  finish(keys);
}

// Into at least as many buckets as keys, and crowded buckets again.
void KeySort::spread(std::span<std::uint64_t> keys, int depth) {
  if (depth == 4) return std::sort(keys.begin(), keys.end());
  const Range range(keys);
  const std::uint64_t lowest = range.lowest;
  const int shift = shift_to(static_cast<int>(std::bit_width(keys.size() + keys.size() / 2)),
                             range.highest - lowest);
  const auto bucket_of = [=](std::uint64_t key) {
    return static_cast<std::size_t>((key - lowest) >> shift);
  };

  const std::size_t buckets = bucket_of(range.highest) + 1;
  starts_.assign(buckets, 0);
  std::uint32_t* starts = starts_.data();
  for (const std::uint64_t key : keys) ++starts[bucket_of(key)];
  std::uint32_t total = 0;
  std::uint32_t all_counts = 0;
  for (std::size_t i = 0; i < buckets; ++i) {
    all_counts |= starts[i];
    total += std::exchange(starts[i], total);
  }
  for (const std::uint64_t key : keys) scratch_[starts[bucket_of(key)]++] = key;
  std::copy_n(scratch_.begin(), keys.size(), keys.begin());

  if (all_counts < crowd || shift == 0) return;
  for (std::size_t first = 0, end = 1; first < keys.size(); first = end++) {
    while (end < keys.size() && bucket_of(keys[end]) == bucket_of(keys[first])) ++end;
    if (end - first >= crowd) spread(keys.subspan(first, end - first), depth + 1);
  }
}

}  // namespace takt::detail
