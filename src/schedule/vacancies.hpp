#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "schedule/timer_node.hpp"

namespace takt::detail {

/// The vacant slots. Taking the lowest keeps new timers side by side in memory, and makes the ids
/// to come depend only on which are vacant.
class Vacancies {
 public:
  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] std::size_t size() const { return count_; }

  TAKT_HOT void add(Slot slot) {
    if (slot / 64 >= words_.size()) grow(slot);
    words_[slot / 64] |= std::uint64_t{1} << slot % 64;
    summary_[slot / 4096] |= std::uint64_t{1} << slot / 64 % 64;
    first_ = std::min(first_, slot / 4096);
    ++count_;
  }

  /// There is one.
  Slot take_lowest() {
    while (summary_[first_] == 0) ++first_;
    const Slot index = first_ * 64 + static_cast<Slot>(std::countr_zero(summary_[first_]));
    const Slot slot = index * 64 + static_cast<Slot>(std::countr_zero(words_[index]));
    words_[index] &= words_[index] - 1;
    if (words_[index] == 0) summary_[first_] &= summary_[first_] - 1;
    --count_;
    return slot;
  }

 private:
  TAKT_COLD void grow(Slot slot) {
    words_.resize(slot / 64 + 1);
    summary_.resize(slot / 4096 + 1);
  }

  std::vector<std::uint64_t> words_;    // a bit for each slot
  std::vector<std::uint64_t> summary_;  // a bit for each word that has one
  Slot first_ = 0;                      // none of the summary before it has one
  std::size_t count_ = 0;
};

}  // namespace takt::detail
