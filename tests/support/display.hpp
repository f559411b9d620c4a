#pragma once

#include <algorithm>
#include <takt/takt.hpp>

#include "support/dice.hpp"

namespace takt::test {

/// A display whose frames a game measures with noisy timestamps.
class Display {
 public:
  struct Result {
    double rms_error = 0;  ///< Of drawn time a frame, in microseconds.
    int uneven_frames = 0;
    double worst_distance = 0;  ///< Of drawn time from the clock without its noise.
  };

  Display(double noise, std::uint64_t seed, bool smoothing = true)
      : ctx({.smoothing = smoothing}), dice_(seed), noise_(noise) {
    // Seed 0 starts on the very edge of a step.
    if (seed != 0) show(dice_.between(0, step));
  }

  /// The error in drawn time.
  double show(double seconds) {
    time_ += seconds;
    const double stamp = std::max(time_ + noise_ * dice_.gaussian(), last_stamp_);
    ctx.advance(stamp - std::exchange(last_stamp_, stamp));
    const double drawn = (static_cast<double>(ctx.time.steps()) + ctx.time.blend()) * step;
    return drawn - std::exchange(drawn_, drawn) - seconds;
  }

  Result run(double rate, double seconds) {
    Result result;
    const int frames = static_cast<int>(rate * seconds);
    for (int i = 0; i < frames; ++i) {
      const std::uint64_t before = ctx.time.steps();
      result.rms_error += std::pow(show(1 / rate) * 1e6, 2) / frames;
      result.uneven_frames += ctx.time.steps() == before + 1 ? 0 : 1;
      result.worst_distance = std::max(result.worst_distance, std::abs(drawn_ - time_));
    }
    result.rms_error = std::sqrt(result.rms_error);
    return result;
  }

  Context ctx;

 private:
  static constexpr double step = 1.0 / default_step_rate;

  Dice dice_;
  double noise_;
  double time_ = 0;
  double last_stamp_ = 0;
  double drawn_ = 0;
};

}  // namespace takt::test
