#pragma once

#include "takt/time/clock.hpp"

namespace takt {

/// Limits how often something happens. It starts ready.
class Cooldown {
 public:
  Cooldown() = default;
  explicit Cooldown(Duration length, ClockRef clock = {});

  /// Starts the wait and gives true if it is ready. A refused try changes nothing.
  bool try_use();
  [[nodiscard]] bool ready() const;
  /// Starts the whole wait, ready or not.
  void trigger();
  /// Makes it ready.
  void reset() { used_ = false; }
  /// Seconds until it is ready; 0 once it is.
  [[nodiscard]] double remaining() const;
  [[nodiscard]] double length() const { return length_.seconds(); }

  /// For automatic fire: a use in the step in which the wait ends counts from that end, so the
  /// average rate is exact. An idle spell banks nothing. Off by default.
  void set_carry(bool carry) { carry_ = carry; }

  void serialize(auto& archive) {
    archive(length_, ready_at_, used_, carry_);
    archive.clock(clock_, !used_);
    archive.require(length_.seconds() <= max_duration + 1, "a cooldown is not valid");
  }

 private:
  ClockRef clock_;
  detail::Ticks length_;
  detail::Ticks ready_at_;
  bool used_ = false;
  bool carry_ = false;
};

/// A steady beat that is polled. The first comes one period after construction.
class Interval {
 public:
  /// A refused period counts as one second.
  explicit Interval(Duration period, ClockRef clock = {});

  /// True once for each beat, and only once after a gap of several. The phase is kept.
  bool tick();
  /// Starts a whole period now.
  void reset() { last_beat_ = clock_.now(); }
  /// The next beat comes this long after the last one.
  void set_interval(Duration period);
  [[nodiscard]] double interval() const { return period_.seconds(); }

  void serialize(auto& archive) {
    archive.clock(clock_);
    archive(period_, last_beat_);
    archive.require(interval() > min_period / 2 && interval() <= max_duration + 1 &&
                        last_beat_.seconds() < 28 * max_duration + 1,
                    "an interval is not valid");
  }

 private:
  ClockRef clock_;
  detail::Ticks period_{1'000'000'000};
  detail::Ticks last_beat_;
};

}  // namespace takt
