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
  void reset();
  /// Seconds until it is ready; 0 once it is.
  [[nodiscard]] double remaining() const;
  [[nodiscard]] double length() const { return length_.seconds(); }
  /// A wait that is under way now ends this long after its start.
  void set_length(Duration length);

  /// While it is paused, its wait does not run down. One that is ready can still be used.
  void pause();
  void resume();
  [[nodiscard]] bool is_paused() const { return phase_ == Phase::Paused; }

  /// For automatic fire: a use in the step in which the wait ends counts from that end, so the
  /// average rate is exact. An idle spell banks nothing. Off by default.
  void set_carry(bool carry) { carry_ = carry; }

  void serialize(Archive& archive);

 private:
  enum class Phase : std::uint8_t { Ready, Used, Paused };

  /// What `ready_at_` is measured against. While it is paused, that stands at 0.
  [[nodiscard]] detail::Ticks now() const { return is_paused() ? detail::Ticks{} : clock_.now(); }
  [[nodiscard]] detail::Ticks left() const;
  void wait_from(detail::Ticks start);

  ClockRef clock_;
  detail::Ticks length_;
  detail::Ticks ready_at_;
  Phase phase_ = Phase::Ready;
  bool carry_ = false;
};

/// A steady beat that is polled. The first comes one period after construction.
class Interval {
 public:
  Interval() : Interval(1) {}
  /// A refused period counts as one second.
  explicit Interval(Duration period, ClockRef clock = {});

  /// True once for each beat, and only once after a gap of several. The phase is kept.
  bool tick();
  /// Starts a whole period now.
  void reset() { last_beat_ = clock_.now(); }
  /// The next beat comes this long after the last one.
  void set_interval(Duration period);
  [[nodiscard]] double interval() const { return period_.seconds(); }

  void serialize(Archive& archive);

 private:
  ClockRef clock_;
  detail::Ticks period_{1'000'000'000};
  detail::Ticks last_beat_;
};

}  // namespace takt
