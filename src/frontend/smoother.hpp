#pragma once

namespace takt::detail {

/// Takes timestamp noise out of frame times. All values are seconds.
///
/// A display shows frames on a straight line through time, and the game reads that line with noise.
/// A Kalman filter fits the line. While the timestamps scatter round it as noise would, frames get
/// the line's time. Anything else, such as a hitch or a variable refresh rate, passes unchanged.
class Smoother {
 public:
  /// What this frame should cover. Over time, these add up to what was measured.
  double smooth(double measured);
  /// Starts afresh, and gives the time that it had held back.
  double reset();
  /// The timestamps' standard deviation while it smooths them; otherwise 0.
  [[nodiscard]] double noise() const { return locked_ ? noise_ : 0; }

 private:
  /// The fitted line. Variances are in units of the noise's.
  struct Line {
    void start(double first_period);
    void predict();
    void correct(double surprise);
    void forget_phase();

    double period = 0;
    double offset = 0;  // of the last timestamp from the line
    double phase_variance = 0;
    double covariance = 0;
    double period_variance = 0;
  };

  void observe(double measured);
  void restart(double measured);
  void learn_noise(double measured, double surprise);

  Line line_;
  int samples_ = 0;
  int since_hitch_ = 0;
  double last_measured_ = 0;
  double noise_ = 0;
  double jitter_squared_ = 0;    // mean, of the change between frame times
  double surprise_squared_ = 0;  // mean, of the distance from the line
  double lean_ = 0;              // the recent mean of that distance, with its sign
  bool locked_ = false;
  double held_back_ = 0;
};

}  // namespace takt::detail
