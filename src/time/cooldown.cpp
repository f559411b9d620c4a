#include "takt/time/cooldown.hpp"

#include "time/clock_state.hpp"

namespace takt {

using detail::Ticks;

Cooldown::Cooldown(Duration length, ClockRef clock)
    : clock_(clock), length_(clock.length("Cooldown", length).value_or(Ticks{})) {}

bool Cooldown::try_use() {
  const Ticks now = clock_.now();
  if (used_ && !now.reached(ready_at_)) return false;
  // The wall clock has no steps, so the longest frame stands in for one.
  constexpr Ticks longest_frame{static_cast<std::int64_t>(max_delta * 1e9)};
  const Ticks step = clock_.last_advance().value_or(std::min(length_, longest_frame));
  const bool carries = carry_ && used_ && !(now - step).reached(ready_at_);
  ready_at_ = (carries ? ready_at_ : now) + length_;
  used_ = true;
  return true;
}

bool Cooldown::ready() const { return !used_ || clock_.now().reached(ready_at_); }

void Cooldown::trigger() {
  ready_at_ = clock_.now() + length_;
  used_ = true;
}

double Cooldown::remaining() const {
  const Ticks now = clock_.now();
  return !used_ || now.reached(ready_at_) ? 0 : (ready_at_ - now).seconds();
}

Interval::Interval(Duration period, ClockRef clock) : clock_(clock), last_beat_(clock.now()) {
  period_ = clock_.period("Interval", period).value_or(period_);
}

bool Interval::tick() {
  const Ticks now = clock_.now();
  if (!now.reached(last_beat_ + period_)) return false;
  last_beat_ = detail::next_beat(last_beat_, period_, now) - period_;
  return true;
}

void Interval::set_interval(Duration period) {
  period_ = clock_.period("Interval::set_interval", period).value_or(period_);
}

}  // namespace takt
