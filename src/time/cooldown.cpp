#include "takt/time/cooldown.hpp"

#include "time/clock_state.hpp"

namespace takt {

using detail::Ticks;

Cooldown::Cooldown(Duration length, ClockRef clock)
    : clock_(clock), length_(clock.length("Cooldown", length).value_or(Ticks{})) {}

bool Cooldown::try_use() {
  const Ticks time = now();
  if (phase_ != Phase::Ready && !time.reached(ready_at_)) return false;
  // The wall clock has no steps, so the longest frame stands in for one.
  constexpr Ticks longest_frame{static_cast<std::int64_t>(max_delta * 1e9)};
  const Ticks step = clock_.last_advance().value_or(std::min(length_, longest_frame));
  const bool carries = carry_ && phase_ == Phase::Used && !(time - step).reached(ready_at_);
  wait_from(carries ? ready_at_ : time);
  return true;
}

void Cooldown::wait_from(Ticks start) {
  ready_at_ = start + length_;
  if (!is_paused()) phase_ = Phase::Used;
}

Ticks Cooldown::left() const {
  if (phase_ == Phase::Ready) return {};
  const Ticks time = now();
  return time.reached(ready_at_) ? Ticks{} : ready_at_ - time;
}

bool Cooldown::ready() const { return left() == Ticks{}; }

void Cooldown::trigger() { wait_from(now()); }

void Cooldown::reset() {
  ready_at_ = {};
  if (!is_paused()) phase_ = Phase::Ready;
}

double Cooldown::remaining() const { return left().seconds(); }

void Cooldown::set_length(Duration length) {
  const Ticks old = length_;
  const bool is_waiting = !ready();
  length_ = clock_.length("Cooldown::set_length", length).value_or(length_);
  if (is_waiting) ready_at_ = std::max(ready_at_ - old + length_, Ticks{});
}

void Cooldown::pause() {
  ready_at_ = left();
  phase_ = Phase::Paused;
}

void Cooldown::resume() {
  if (!is_paused()) return;
  phase_ = ready() ? Phase::Ready : Phase::Used;
  if (phase_ == Phase::Used) ready_at_ += clock_.now();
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
