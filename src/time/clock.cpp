#include "takt/time/clock.hpp"

#include "time/clock_state.hpp"
#include "time/log.hpp"
#include "time/real_clock.hpp"

namespace takt {

using detail::Ticks;

Ticks detail::wall_now() {
  const auto time = std::chrono::steady_clock::now().time_since_epoch();
  return {std::chrono::duration_cast<std::chrono::nanoseconds>(time).count()};
}

Ticks ClockRef::now() const {
  if (!state_) return detail::wall_now();
  return running_ ? running_->now() : state_->now;
}

std::optional<Ticks> ClockRef::last_advance() const {
  if (!state_) return std::nullopt;
  return state_->last_advance;
}

std::optional<Ticks> ClockRef::length(const char* call, Duration duration) const {
  if (!state_) return ClockRef(detail::ClockState{}, detail::Log{}).length(call, duration);
  if (!log_->accepts(call, duration.seconds)) return std::nullopt;
  return state_->length(duration.seconds);
}

std::optional<Ticks> ClockRef::period(const char* call, Duration duration) const {
  const bool too_short = duration.seconds >= 0 && duration.seconds < min_period;
  return length(call, too_short ? min_period : duration);
}

}  // namespace takt
