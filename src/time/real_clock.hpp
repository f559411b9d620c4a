#pragma once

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

  /// Moves by the wall time since the last such frame, which for the first is none.
  void advance_by_wall() {
    const double reading = wall();
    const double passed = last_wall_ ? reading - *last_wall_ : 0;
    last_wall_ = reading;
    state.advance(state.length(passed > 0 ? passed : 0));
  }
  /// The caller has accounted for the time so far, so the wall clock starts afresh.
  void advance_by(Ticks length) {
    last_wall_.reset();
    state.advance(length);
  }
  /// Time that is added to the wall clock's, not taken from it.
  void add(Ticks length) { state.advance(length); }

  /// Wall seconds since the frame began; 0 if the caller supplies time.
  [[nodiscard]] double into_frame() const {
    return last_wall_ ? std::max(wall() - *last_wall_, 0.0) : 0;
  }

  /// At this instant.
  [[nodiscard]] Ticks now() const {
    return state.now + Ticks{static_cast<std::int64_t>(into_frame() * 1e9)};
  }

  ClockState state;

 private:
  std::function<double()> source_;
  Ticks created_ = wall_now();
  std::optional<double> last_wall_;
};

}  // namespace takt::detail
