#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include "time/clock_state.hpp"

namespace takt::detail {

/// Real time as of the last frame, and the wall clock that may drive it.
class RealClock {
 public:
  /// An empty `source` is the steady clock.
  explicit RealClock(std::function<double()> source) : source_(std::move(source)) {}

  /// Seconds from an arbitrary start.
  [[nodiscard]] double wall() const {
    return source_ ? source_() : (wall_now() - created_).seconds();
  }

  /// The wall time since the last call, which for the first is none. It is whole nanoseconds, which
  /// a recording of frames holds in a few bytes.
  double take_wall_time() {
    const double reading = wall();
    const double passed =
        last_wall_ ? (std::round(reading * 1e9) - std::round(*last_wall_ * 1e9)) / 1e9 : 0;
    last_wall_ = reading;
    return passed > 0 ? std::min(passed, max_duration) : 0;
  }
  /// The caller has accounted for the time so far, so the wall clock starts afresh.
  void forget_wall_time() { last_wall_.reset(); }

  /// Wall seconds since the frame began; 0 if the caller supplies time.
  [[nodiscard]] double unrecorded_into_frame() const {
    const double passed = last_wall_ ? wall() - *last_wall_ : 0;
    return passed > 0 ? std::min(passed, max_duration) : 0;
  }
  /// The same, as a recording keeps it and a replay gives it back.
  [[nodiscard]] double into_frame() const {
    return runs_within_frame ? filter(unrecorded_into_frame()) : 0;
  }
  /// At this instant.
  [[nodiscard]] Ticks now() const {
    return state.now + Ticks{static_cast<std::int64_t>(into_frame() * 1e9)};
  }

  ClockState state;
  bool runs_within_frame = false;
  std::function<double(double)> filter;

 private:
  std::function<double()> source_;
  Ticks created_ = wall_now();
  std::optional<double> last_wall_;
};

}  // namespace takt::detail
