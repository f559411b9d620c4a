#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace takt::detail {

/// Sorts numbers that are spread about evenly in linear time, and hardly branches on them: one
/// mispredicted comparison costs as much as a whole firing.
class KeySort {
 public:
  void sort(std::span<std::uint64_t> keys);

 private:
  void spread(std::span<std::uint64_t> keys, int depth);

  std::vector<std::uint64_t> scratch_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace takt::detail
