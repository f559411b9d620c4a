#pragma once

// Sets of players and of machines, as a bit for each.

#include <bit>
#include <cstddef>
#include <cstdint>

namespace takt::detail {

using Bits = std::uint32_t;

[[nodiscard]] constexpr Bits bit(std::size_t number) { return Bits{1} << number; }
[[nodiscard]] constexpr bool has_bit(Bits bits, std::size_t number) {
  return number < 32 && (bits & bit(number)) != 0;
}
[[nodiscard]] constexpr Bits bits_from(std::size_t first, std::size_t count) {
  return (bit(count) - 1) << first;
}
/// 32 if there is none.
[[nodiscard]] constexpr std::size_t lowest_bit(Bits bits) {
  return static_cast<std::size_t>(std::countr_zero(bits));
}

/// As in `for (const std::size_t machine : EachBit{machines})`.
struct EachBit {
  [[nodiscard]] EachBit begin() const { return *this; }
  [[nodiscard]] static EachBit end() { return {0}; }
  std::size_t operator*() const { return lowest_bit(rest); }
  void operator++() { rest &= rest - 1; }
  friend bool operator==(EachBit, EachBit) = default;

  Bits rest;
};

}  // namespace takt::detail
