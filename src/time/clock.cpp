#include "takt/time/clock.hpp"

#include "time/clocks.hpp"

namespace takt {

using detail::Ticks;

Ticks detail::wall_now() {
  const auto time = std::chrono::steady_clock::now().time_since_epoch();
  return {std::chrono::duration_cast<std::chrono::nanoseconds>(time).count()};
}

const detail::ClockState& detail::Clocks::local_state(Clock clock) const {
  const LocalClocks::Index index = game.locals.find(clock);
  const bool is_live = index != LocalClocks::none;
  static_cast<ClockReading&>(local_) = is_live ? game.locals.read(game, index) : ClockReading{};
  local_.fixed = local_.current = game.game_clock.fixed;
  const Ticks step = game.locals.follow(index, game.game_clock.current.step);
  if (step != Ticks{} && step != local_.fixed.step) local_.current = StepGrid(step);
  return local_;
}

Ticks ClockRef::now() const {
  if (!clocks_) return detail::wall_now();
  return runs_within_frame_ ? clocks_->real.now() : clocks_->state(which_).now;
}

std::optional<Ticks> ClockRef::last_advance() const {
  if (!clocks_) return std::nullopt;
  return clocks_->state(which_).last_advance;
}

std::optional<Ticks> ClockRef::length(const char* call, Duration duration) const {
  if (!(clocks_ ? clocks_->log.accepts(call, duration.seconds)
                : detail::Log{}.accepts(call, duration.seconds))) {
    return std::nullopt;
  }
  return clocks_ ? clocks_->state(which_).length(duration.seconds)
                 : detail::ClockState{}.length(duration.seconds);
}

std::optional<Ticks> ClockRef::period(const char* call, Duration duration) const {
  const bool too_short = duration.seconds >= 0 && duration.seconds < min_period;
  return length(call, too_short ? min_period : duration);
}

}  // namespace takt
