#include "takt/time/stopwatch.hpp"

#include <algorithm>
#include <utility>

#include "time/clock_state.hpp"

namespace takt {

using detail::since;
using detail::Ticks;

Ticks Timer::elapsed() const { return paused_ ? banked_ : banked_ + since(started_, clock_.now()); }

bool Timer::has_elapsed(Duration duration) const {
  const auto length = clock_.length("Timer::has_elapsed", duration);
  return length && elapsed().reached(*length);
}

void Timer::pause() {
  banked_ = elapsed();
  paused_ = true;
}

void Timer::resume() {
  if (std::exchange(paused_, false)) started_ = clock_.now();
}

void Timer::restart() { *this = Timer(clock_); }

void Timer::set(Duration elapsed) {
  if (const auto length = clock_.length("Timer::set", elapsed)) {
    banked_ = *length;
    started_ = clock_.now();
  }
}

double Stamp::elapsed() const { return since(marked_, clock_.now()).seconds(); }

DeltaClock::DeltaClock(Duration limit, ClockRef clock)
    : clock_(clock),
      last_(clock.now()),
      limit_(clock.length("DeltaClock", limit) ? limit.seconds : default_limit) {}

float DeltaClock::delta() {
  const Ticks before = std::exchange(last_, clock_.now());
  return static_cast<float>(std::min(since(before, last_).seconds(), limit_));
}

}  // namespace takt
