#include "schedule/key_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "time/hot.hpp"

namespace takt::detail {
namespace {

constexpr std::size_t few = 64;
constexpr std::uint32_t crowd = 16;

struct Range {
  explicit Range(std::span<const std::uint64_t> keys) : lowest(keys[0]), highest(keys[0]) {
    for (const std::uint64_t key : keys) {
      lowest = std::min(lowest, key);
      highest = std::max(highest, key);
    }
  }
  /// What brings a distance from `lowest` within so many bits.
  [[nodiscard]] int shift_to(int bits) const {
    return std::max(static_cast<int>(std::bit_width(highest - lowest)) - bits, 0);
  }

  std::uint64_t lowest;
  std::uint64_t highest;
};

// By their top 25 bits alone, which with a place make 32-bit numbers that are compared four at
// once.
void sort_roughly_by_counting_smaller(std::span<std::uint64_t> keys) {
  constexpr std::size_t block = 16;
  const Range range(keys);
  const int shift = range.shift_to(25);
  std::array<std::uint64_t, few> unsorted;  // NOLINT(*-member-init): each is written before use
  std::array<std::int32_t, few> rough{};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    unsorted[i] = keys[i];
    rough[i] = static_cast<std::int32_t>(((keys[i] - range.lowest) >> shift) * few + i);
  }
  for (std::size_t first = 0; first < keys.size(); first += block) {
    std::array<std::int32_t, block> smaller{};
    for (const std::int32_t other : std::span(rough).first(keys.size())) {
      TAKT_KEEP_LOOP
      for (std::size_t i = 0; i < block; ++i) smaller[i] += other < rough[first + i] ? 1 : 0;
    }
    for (std::size_t i = 0; i < std::min(block, keys.size() - first); ++i)
      keys[static_cast<std::size_t>(smaller[i])] = unsorted[first + i];
  }
}

// For keys that are nearly in order. Neighbours swap without a branch.
void finish_by_insertion(std::span<std::uint64_t> keys) {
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

}  // namespace

void KeySort::sort(std::span<std::uint64_t> keys) {
  if (keys.size() <= 3) {
    for (std::size_t end = keys.size(); end > 1; --end) {
      for (std::size_t i = 1; i < end; ++i) {
        const std::uint64_t difference = keys[i] < keys[i - 1] ? keys[i] ^ keys[i - 1] : 0;
        keys[i - 1] ^= difference;
        keys[i] ^= difference;
      }
    }
    return;
  }
  if (keys.size() <= few) {
    sort_roughly_by_counting_smaller(keys);
    return std::is_sorted(keys.begin(), keys.end()) ? void() : finish_by_insertion(keys);
  }
  if (scratch_.size() < keys.size()) scratch_.resize(keys.size());
  spread(keys, 0);
  finish_by_insertion(keys);
}

// Into at least as many buckets as keys, and crowded buckets again.
void KeySort::spread(std::span<std::uint64_t> keys, int depth) {
  if (depth == 4) return std::sort(keys.begin(), keys.end());
  const Range range(keys);
  const std::uint64_t lowest = range.lowest;
  const int shift = range.shift_to(static_cast<int>(std::bit_width(keys.size() + keys.size() / 2)));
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
