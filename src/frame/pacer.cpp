#include "takt/frame/pacer.hpp"

#include <algorithm>
#include <thread>

#include "support/log.hpp"
#include "time/clock_state.hpp"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#endif

namespace takt {
namespace {

using std::chrono::nanoseconds;

#ifdef _WIN32
// An ordinary sleep there ends on a tick of 15.6 ms. Before Windows 10 1803 there is no other.
void sleep_exactly(nanoseconds length) {
  constexpr DWORD high_resolution = 2;
  const HANDLE timer = CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS);
  LARGE_INTEGER due{};
  due.QuadPart = -std::max<LONGLONG>(length.count() / 100, 1);  // relative, in 100 ns
  if (timer && SetWaitableTimer(timer, &due, 0, nullptr, nullptr, FALSE)) {
    WaitForSingleObject(timer, INFINITE);
  } else {
    std::this_thread::sleep_for(length);
  }
  if (timer) CloseHandle(timer);
}
#else
void sleep_exactly(nanoseconds length) { std::this_thread::sleep_for(length); }
#endif

class SteadySystem final : public Pacer::System {
 public:
  nanoseconds now() override { return nanoseconds(detail::wall_now().ns); }
  void sleep_for(nanoseconds length) override { sleep_exactly(length); }
};

}  // namespace

Pacer::System& Pacer::system() {
  static SteadySystem stateless;
  return stateless;
}

Pacer::Pacer(double rate) : Pacer(rate, system()) {}

Pacer::Pacer(double rate, System& system) : system_(&system), origin_(system.now()) {
  set_rate(rate);
}

void Pacer::set_rate(double rate) {
  if (detail::Log{}.accepts("Pacer rate", rate)) rate_ = std::clamp(rate, min_rate, max_rate);
}

double Pacer::now() { return std::chrono::duration<double>(system_->now() - origin_).count(); }

void Pacer::wait() {
  const double period = 1 / rate_;
  const double deadline = (deadline_ ? *deadline_ : now()) + period;
  sleep_until_margin_before(deadline - 2 * short_margin_, long_margin_);
  sleep_until_margin_before(deadline, short_margin_);
  double time = now();
  while (time < deadline) time = now();
  lateness_ = time - deadline;
  // A little lateness comes out of the next frame. More is a stall, and is let go.
  deadline_ = lateness_ > period / 4 ? time : deadline;
}

void Pacer::sleep_until_margin_before(double deadline, double& margin) {
  // These two factors settle where nine wakes in ten are in time, and one outlier changes little.
  constexpr double shrink = 0.98;
  constexpr double grow = 1.2;
  const double length = deadline - margin - now();
  if (length > 0) {
    system_->sleep_for(nanoseconds(static_cast<nanoseconds::rep>(length * 1e9)));
    margin *= now() > deadline ? grow : shrink;
  } else {
    margin *= 0.999;  // so that a margin too wide to be tried does not stay
  }
  margin = std::max(margin, 1e-6);
}

}  // namespace takt
