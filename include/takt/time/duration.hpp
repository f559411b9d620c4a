#pragma once

#include <chrono>
#include <type_traits>

#include "takt/state/fields.hpp"

namespace takt {

/// A duration parameter: any `std::chrono` duration, or plain seconds.
struct Duration {
  constexpr Duration() = default;

  template <class Number>
  requires std::is_arithmetic_v<Number>
  constexpr Duration(Number count) : seconds(static_cast<double>(count)) {}

  template <class Rep, class Period>
  constexpr Duration(std::chrono::duration<Rep, Period> span)
      : seconds(std::chrono::duration<double>(span).count()) {}

  friend constexpr bool operator==(Duration, Duration) = default;

  double seconds = 0;
  TAKT_FIELDS(seconds)
};

inline constexpr int default_step_rate = 60;
inline constexpr int min_step_rate = 10;
inline constexpr int max_step_rate = 240;
inline constexpr double max_scale = 1000;
inline constexpr double max_fast_forward = 64;
/// The most real time that one frame covers, in seconds. The rest of a stall is dropped.
inline constexpr double max_delta = 0.1;
/// Shorter periods count as this many seconds.
inline constexpr double min_period = 0.001;
/// Longer durations count as this many seconds: ten years.
inline constexpr double max_duration = 3650.0 * 24 * 60 * 60;

}  // namespace takt
