#pragma once

#include <cstdint>
#include <vector>

#include "takt/detail/inlining.hpp"

namespace takt::detail {

/// The sum of numbered items' hashes. Once asked, it keeps each, and the next time works out only
/// those that were touched. If most were, it stops keeping them, so a game that has hashed once
/// does not pay for ever.
class RunningHash {
 public:
  void touch(std::uint32_t index) {
    if (is_kept_) [[unlikely]]
      note(index);
  }

  template <class HashOf>
  std::uint64_t sum(std::size_t count, HashOf hash_of) const {
    if (!is_kept_) {
      sum_ = 0;
      hashes_.resize(count);
      touched_.clear();
      for (std::uint32_t index = 0; index < count; ++index) touched_.push_back(index);
    }
    for (const std::uint32_t index : touched_) sum_ += hashes_[index] = hash_of(index) | 1;
    touched_.clear();
    is_kept_ = true;
    return sum_;
  }

 private:
  // Hashes are odd. 0 is that of an item that is touched, and 2 of one that is new.
  TAKT_COLD void note(std::uint32_t index) {
    if (index >= hashes_.size()) hashes_.resize(index + 1, 2);
    if (hashes_[index] == 0) return;
    sum_ -= hashes_[index] == 2 ? 0 : hashes_[index];
    hashes_[index] = 0;
    touched_.push_back(index);
    is_kept_ = touched_.size() < hashes_.size() / 2 + 64;
  }

  mutable bool is_kept_ = false;
  mutable std::uint64_t sum_ = 0;
  mutable std::vector<std::uint64_t> hashes_;
  mutable std::vector<std::uint32_t> touched_;
};

}  // namespace takt::detail
