#pragma once

#include <cstdint>
#include <optional>

#include "takt/time/duration.hpp"
#include "takt/time/ticks.hpp"

namespace takt {

enum class Clock : std::uint8_t {
  Game,  ///< Follows scale, slow motion and hit-stop.
  Step,  ///< One fixed delta a step, whatever the scale.
  Real,  ///< Moves once a frame, also while paused. Local to this run.
};

namespace detail {
struct ClockState;
class Log;
class RealClock;
}  // namespace detail

/// What a `Timer`, `Cooldown`, `Interval`, `Stamp` or `DeltaClock` follows: the wall clock by
/// default, or a clock from `ctx.time.clock()`. That one is valid for as long as the context
/// lives, wherever it is moved.
class ClockRef {
 public:
  constexpr ClockRef() = default;
  /// @cond
  constexpr ClockRef(const detail::ClockState& state, const detail::Log& log,
                     const detail::RealClock* running = nullptr)
      : state_(&state), log_(&log), running_(running) {}

  [[nodiscard]] detail::Ticks now() const;
  /// How far the clock moved when it last did; nothing for the wall clock.
  [[nodiscard]] std::optional<detail::Ticks> last_advance() const;
  /// Nothing, and a log line that names `call`, for a bad value.
  [[nodiscard]] std::optional<detail::Ticks> length(const char* call, Duration duration) const;
  /// The same, but at least `min_period`.
  [[nodiscard]] std::optional<detail::Ticks> period(const char* call, Duration duration) const;
  /// @endcond

  friend bool operator==(const ClockRef&, const ClockRef&) = default;

 private:
  const detail::ClockState* state_ = nullptr;
  const detail::Log* log_ = nullptr;
  const detail::RealClock* running_ = nullptr;  // if it moves within a frame
};

}  // namespace takt
