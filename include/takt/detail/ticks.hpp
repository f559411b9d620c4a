#pragma once

#include <compare>
#include <cstdint>

#include "takt/state/fields.hpp"

namespace takt::detail {

/// A time or a length in nanoseconds, with 32 more bits that carry the remainder. A step rounds up
/// in the last of them, which comes to a nanosecond in four billion steps.
struct Ticks {
  std::int64_t ns = 0;
  std::uint32_t fraction = 0;

  [[nodiscard]] constexpr double seconds() const {
    return (static_cast<double>(ns) + fraction * 0x1p-32) / 1e9;
  }

  /// Deadlines are met by whole nanoseconds, so the last bits never cost a step.
  [[nodiscard]] constexpr bool reached(Ticks deadline) const { return ns >= deadline.ns; }

  /// From just before 0 to a clock's last deadline: 280 years, and the longest duration after it.
  [[nodiscard]] constexpr bool is_in_range() const {
    return ns >= -1 && ns <= std::int64_t{291} * 365 * 24 * 3600 * 1'000'000'000;
  }

  friend constexpr Ticks operator+(Ticks a, Ticks b) {
    const std::uint32_t sum = a.fraction + b.fraction;
    return {a.ns + b.ns + (sum < a.fraction ? 1 : 0), sum};
  }
  friend constexpr Ticks operator-(Ticks a, Ticks b) {
    return {a.ns - b.ns - (a.fraction < b.fraction ? 1 : 0), a.fraction - b.fraction};
  }
  friend constexpr Ticks operator*(Ticks a, std::uint32_t count) {
    const std::uint64_t low = std::uint64_t{a.fraction} * count;
    return {a.ns * count + static_cast<std::int64_t>(low >> 32), static_cast<std::uint32_t>(low)};
  }
  constexpr Ticks& operator+=(Ticks other) { return *this = *this + other; }

  friend constexpr auto operator<=>(const Ticks&, const Ticks&) = default;
  TAKT_FIELDS(ns, fraction)
};

}  // namespace takt::detail
