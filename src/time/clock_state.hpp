#pragma once

#include <algorithm>
#include <cmath>

#include "time/exact.hpp"

namespace takt::detail {

/// Time that has passed since `then`. A restore can put `then` in the future, which counts as 0.
[[nodiscard]] inline Ticks since(Ticks then, Ticks now) { return std::max(now - then, Ticks{}); }

struct ClockReading {
  Ticks now;
  Ticks last_advance;
};

/// A clock's reading, and the steps that durations on it snap to.
struct ClockState : ClockReading {
  /// A clock stops here, at 280 years, so that no deadline overflows.
  static constexpr Ticks end{std::int64_t{280} * 365 * 24 * 3600 * 1'000'000'000};

  void advance(Ticks length) {
    last_advance = now < end ? length : Ticks{};
    now += last_advance;
  }

  [[nodiscard]] Ticks length(double seconds) const { return to_ticks(seconds, fixed, current); }
  [[nodiscard]] Ticks period(double seconds) const { return length(std::max(seconds, min_period)); }

  /// A time on this clock. One that was computed, as from `elapsed()`, snaps to steps from now,
  /// since the clock may have left the grid that starts at 0.
  [[nodiscard]] Ticks reading(double seconds) const {
    const bool is_typed = seconds <= max_duration && (static_cast<float>(seconds) == seconds ||
                                                      std::round(seconds * 1000) / 1000 == seconds);
    const double ahead = seconds - now.seconds();
    if (is_typed) return length(seconds);
    return ahead >= 0 ? now + length(ahead) : since(length(-ahead), now);
  }

  StepGrid fixed;    ///< Steps at speed 1.
  StepGrid current;  ///< Steps at the speed at which it last moved.
};

/// The steady clock, from an arbitrary start.
[[nodiscard]] Ticks wall_now();

}  // namespace takt::detail
