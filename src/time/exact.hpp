#pragma once

// From the numbers that people write to the integers that they meant.

#include <cstdint>

#include "takt/detail/ticks.hpp"
#include "takt/time/duration.hpp"

namespace takt::detail {

/// `length * numerator / denominator`, rounded up. `length` is not negative.
[[nodiscard]] Ticks scaled(Ticks length, std::uint32_t numerator, std::uint32_t denominator);

/// The length of one of `rate` equal parts of a second.
[[nodiscard]] constexpr Ticks step_length(std::uint32_t rate) {
  const std::uint64_t parts = ((std::uint64_t{1'000'000'000} << 32) + rate - 1) / rate;
  return {static_cast<std::int64_t>(parts >> 32), static_cast<std::uint32_t>(parts)};
}

/// Scales are whole multiples of one over this, which holds thousandths, thirds and sevenths
/// exactly and leaves `max_scale` within 32 bits.
inline constexpr std::uint32_t scale_unit = 2'520'000;

/// `scale` is from 0 to `max_scale`. Only 0 gives 0.
[[nodiscard]] std::uint32_t to_scale_units(double scale);

/// The steps of a clock, which durations snap to.
struct StepGrid {
  constexpr StepGrid() : StepGrid(step_length(default_step_rate)) {}
  constexpr explicit StepGrid(Ticks length) : step(length), per_second(1 / length.seconds()) {}

  Ticks step;
  double per_second;
};

/// Finite `seconds` from 0 up. A value within a float's error of whole steps on either grid, of
/// whole milliseconds or of 1/n becomes exactly that.
[[nodiscard]] Ticks to_ticks(double seconds, const StepGrid& fixed, const StepGrid& current);

/// The first of `beat`, `beat + period`, `beat + 2 * period`... that `now` has not reached.
[[nodiscard]] Ticks next_beat(Ticks beat, Ticks period, Ticks now);

}  // namespace takt::detail
