#include "time/exact.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace takt::detail {
namespace {

constexpr std::uint32_t max_count = std::numeric_limits<std::uint32_t>::max();

// Four float roundings: enough for `3 * delta() + 0.1f`.
constexpr double float_error = 0x1p-22;

// For values from 0 to 2^51: the sum has no bits left for a fraction.
double nearest_whole(double value) { return (value + 0x1p52) - 0x1p52; }

bool is_nearly_whole(double value) {
  return value < max_count && std::abs(value - nearest_whole(value)) <= value * float_error;
}

std::uint32_t to_count(double value) { return static_cast<std::uint32_t>(nearest_whole(value)); }

}  // namespace

Ticks scaled(Ticks length, std::uint32_t numerator, std::uint32_t denominator) {
  if (numerator == denominator) return length;
  // Dividing first keeps every product within 64 bits.
  const Ticks whole{length.ns / denominator};
  const auto rest_ns = static_cast<std::uint64_t>(length.ns % denominator);
  const std::uint64_t low = std::uint64_t{length.fraction} * numerator;
  const std::uint64_t high = rest_ns * numerator + (low >> 32);
  const std::uint64_t tail = (high % denominator) << 32 | (low & max_count);
  const Ticks rest{static_cast<std::int64_t>(high / denominator),
                   static_cast<std::uint32_t>(tail / denominator)};
  return whole * numerator + rest + Ticks{0, tail % denominator != 0 ? 1U : 0U};
}

std::uint32_t to_scale_units(double scale) {
  if (is_nearly_whole(scale * 1000)) return to_count(scale * 1000) * (scale_unit / 1000);
  return std::max(to_count(scale * scale_unit), 1U);
}

Ticks to_ticks(double seconds, const StepGrid& fixed, const StepGrid& current) {
  seconds = std::min(seconds, max_duration);
  const double ms = nearest_whole(seconds * 1000);
  const Ticks whole_ms{static_cast<std::int64_t>(ms) * 1'000'000};
  // Most values are either that or far from it, which spares them the divisions.
  const bool is_near_ms = std::abs(seconds * 1000 - ms) <= ms * float_error;
  if (is_near_ms && ms / 1000 == seconds) return whole_ms;

  for (const StepGrid* grid : {&fixed, &current}) {
    const double steps = seconds * grid->per_second;
    if (is_nearly_whole(steps)) return grid->step * to_count(steps);
  }
  if (is_near_ms && static_cast<float>(ms / 1000) == seconds) return whole_ms;
  if (seconds > min_period && seconds < 1 && is_nearly_whole(1 / seconds)) {
    return step_length(to_count(1 / seconds));
  }
  const double ns = seconds * 1e9;
  const auto whole = static_cast<std::int64_t>(ns);
  return {whole, static_cast<std::uint32_t>((ns - static_cast<double>(whole)) * 0x1p32)};
}

Ticks next_beat(Ticks beat, Ticks period, Ticks now) {
  while (now.reached(beat)) {
    // Never too many, since the divisor is rounded up. A second round takes the rest.
    const std::int64_t missed = (now.ns - beat.ns) / (period.ns + 1);
    beat += period * static_cast<std::uint32_t>(std::clamp<std::int64_t>(missed, 1, max_count));
  }
  return beat;
}

}  // namespace takt::detail
