#pragma once

#include <cstdint>

#include "takt/time/clock.hpp"

namespace takt {

/// A stopwatch that runs from its construction.
class Timer {
 public:
  Timer() : Timer(ClockRef{}) {}
  explicit Timer(ClockRef clock) : clock_(clock), started_(clock.now()) {}

  [[nodiscard]] double elapsed_secs() const { return elapsed().seconds(); }
  /// Whole milliseconds, rounded down.
  [[nodiscard]] std::int64_t elapsed_ms() const { return elapsed().ns / 1'000'000; }
  [[nodiscard]] bool has_elapsed(Duration duration) const;
  [[nodiscard]] bool is_paused() const { return paused_; }

  void pause();
  void resume();
  /// Back to 0, and running.
  void restart();
  /// Sets the elapsed time. A paused timer stays paused.
  void set(Duration elapsed);

 private:
  [[nodiscard]] detail::Ticks elapsed() const;

  ClockRef clock_;
  detail::Ticks started_;
  detail::Ticks banked_;  // from before `started_`
  bool paused_ = false;
  TAKT_FIELDS(clock_, started_, banked_, paused_)
};

/// A moment, first that of its construction. Reading it does not move it.
class Stamp {
 public:
  Stamp() : Stamp(ClockRef{}) {}
  explicit Stamp(ClockRef clock) : clock_(clock), marked_(clock.now()) {}

  [[nodiscard]] double elapsed() const;
  void mark() { marked_ = clock_.now(); }

 private:
  ClockRef clock_;
  detail::Ticks marked_;
  TAKT_FIELDS(clock_, marked_)
};

/// Gives the time between its own readings, for code with a rhythm of its own.
class DeltaClock {
 public:
  static constexpr double default_limit = 0.25;

  DeltaClock() : DeltaClock(default_limit) {}
  explicit DeltaClock(ClockRef clock) : DeltaClock(default_limit, clock) {}
  explicit DeltaClock(Duration limit, ClockRef clock = {});

  /// Seconds since the last call, or since construction, and at most the limit.
  float delta();

 private:
  ClockRef clock_;
  detail::Ticks last_;
  double limit_;
  TAKT_FIELDS(clock_, last_, limit_)
};

}  // namespace takt
