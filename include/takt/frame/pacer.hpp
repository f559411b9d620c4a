#pragma once

#include <chrono>
#include <optional>

namespace takt {

/// Holds a frame rate where there is no vsync.
///
/// Deadlines are absolute, so errors do not add up. It learns how late the system wakes it, sleeps
/// until that much before the deadline, and spins only for the rest.
class Pacer {
 public:
  /// Time as the pacer sees it, for tests and for platforms with a better sleep.
  class System {
   public:
    virtual std::chrono::nanoseconds now() = 0;
    virtual void sleep_for(std::chrono::nanoseconds length) = 0;

   protected:
    ~System() = default;
  };

  /// The steady clock, and the platform's most exact sleep.
  static System& system();

  static constexpr double min_rate = 1;
  static constexpr double max_rate = 10'000;

  /// Frames a second, clamped to the range above. A refused rate is logged to stderr, and is 60.
  explicit Pacer(double rate);
  /// `system` must outlive the pacer.
  Pacer(double rate, System& system);

  /// Returns at the next deadline; the first is one period after the first call. After a stall it
  /// returns at once and starts afresh, without racing to catch up.
  void wait();

  void set_rate(double rate);
  [[nodiscard]] double rate() const { return rate_; }
  /// Seconds by which the last `wait` returned after its deadline.
  [[nodiscard]] double lateness() const { return lateness_; }

 private:
  double now();
  void sleep_until_margin_before(double deadline, double& margin);

  System* system_;
  double rate_ = 60;
  std::chrono::nanoseconds origin_{};
  std::optional<double> deadline_;  // seconds from `origin_`
  double lateness_ = 0;
  // How early to wake, in seconds. A long sleep lets the processor go deep and ends later.
  double long_margin_ = 500e-6;
  double short_margin_ = 100e-6;
};

}  // namespace takt
