#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace takt::detail {

/// Sorts numbers that are spread about evenly in linear time, and hardly branches on them: one
/// mispredicted comparison costs as much as a whole firing.
class KeySort {
 public:
  static constexpr std::size_t handful = 3;  ///< So many count as nearly in order.
  static constexpr std::size_t few = 64;
  static constexpr std::size_t room_behind = 16;

  // Each of these takes at least one key.
  void sort(std::span<std::uint64_t> keys);
  /// Sorts up to `few` keys by their top 15 bits within `range` from `lowest`. The `room_behind`
  /// places after them are written over. True if no two are equal in those bits.
  static bool sort_roughly(std::span<std::uint64_t> keys, std::uint64_t lowest,
                           std::uint64_t range);

  /// For keys that are nearly in order.
  static void finish(std::span<std::uint64_t> keys);

 private:
  void spread(std::span<std::uint64_t> keys, int depth);

  std::vector<std::uint64_t> scratch_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace takt::detail
