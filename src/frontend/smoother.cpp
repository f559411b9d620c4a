#include "frontend/smoother.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace takt::detail {
namespace {

constexpr int warm_up_frames = 28;
constexpr int noise_memory = 500;   // frames
constexpr double min_noise = 2e-7;  // less is rounding
constexpr double max_noise = 1.6e-3;
// In standard deviations. Noise gets this far once in 500 million frames.
constexpr double hitch_gate = 6;
constexpr double lean_gate = 2.4;
// Lets the period wander, so the filter remembers some thousand frames.
constexpr double period_drift = 1e-12;

}  // namespace

void Smoother::Line::start(double first_period) { *this = {first_period, 0, 1, 1, 2}; }

void Smoother::Line::predict() {
  phase_variance += 2 * covariance + period_variance;
  covariance += period_variance;
  period_variance += period_drift;
}

void Smoother::Line::correct(double surprise) {
  const double kept = 1 / (phase_variance + 1);
  offset = surprise * kept;
  period += surprise * covariance * kept;
  period_variance -= covariance * covariance * kept;
  covariance *= kept;
  phase_variance *= kept;
}

void Smoother::Line::forget_phase() {
  offset = 0;
  phase_variance = 1;
  covariance = 0;
}

double Smoother::smooth(double measured) {
  // Frames that are all alike have no noise to learn from.
  const bool is_even = measured == last_measured_ && jitter_squared_ == 0 && held_back_ == 0;
  if ((measured <= 0 || is_even) && !locked_) return measured;
  observe(measured);
  const double available = measured + held_back_;
  held_back_ = std::min(locked_ ? line_.offset : 0, available);
  return available - held_back_;
}

double Smoother::reset() { return std::exchange(*this, {}).held_back_; }

void Smoother::restart(double measured) {
  line_.start(measured);
  samples_ = 1;
  since_hitch_ = noise_memory;
  last_measured_ = measured;
  jitter_squared_ = surprise_squared_ = lean_ = noise_ = 0;
  locked_ = false;
}

void Smoother::observe(double measured) {
  if (samples_ == 0) return restart(measured);
  line_.predict();
  double surprise = line_.offset + measured - line_.period;
  since_hitch_ = std::min(since_hitch_ + 1, noise_memory);

  if (samples_ >= warm_up_frames) {
    if (!locked_) return restart(measured);
    // Early on, both the line and the noise are less sure.
    const double deviation = noise_ * std::sqrt(line_.phase_variance + 1) * (1 + 8.0 / samples_);
    lean_ += (surprise - lean_) / 4;
    const bool is_hitch = std::abs(surprise) > hitch_gate * deviation;
    if (is_hitch || std::abs(lean_) > lean_gate * deviation) {
      lean_ = 0;
      const double missed = std::round(surprise / line_.period);
      const double rest = surprise - missed * line_.period;
      const bool follows_hitch = std::exchange(since_hitch_, 0) < 10;
      if (missed >= 1 && missed <= 8 && std::abs(rest) < 3 * deviation && !follows_hitch) {
        line_.correct(rest);  // the display went on, and the game missed some of its frames
      } else if (is_hitch && !follows_hitch) {
        line_.forget_phase();
      } else {
        restart(measured);  // the rate has changed
      }
      return;
    }
  }
  learn_noise(measured, surprise);
  line_.correct(surprise);
}

void Smoother::learn_noise(double measured, double surprise) {
  const double weight = 1.0 / std::min(samples_, noise_memory);
  samples_ = std::min(samples_ + 1, 100 * noise_memory);
  const double jitter = measured - std::exchange(last_measured_, measured);
  jitter_squared_ += (jitter * jitter - jitter_squared_) * weight;
  surprise_squared_ +=
      (surprise * surprise / (line_.phase_variance + 1) - surprise_squared_) * weight;
  if (samples_ < warm_up_frames) return;

  // Noise on timestamps gives a jitter of six times its variance. Where the frames themselves vary,
  // the timestamps wander from the line by far more than that would explain.
  noise_ = std::sqrt(jitter_squared_ / 6);
  const double widest = jitter_squared_ * (locked_ ? 0.4 : 0.28);
  locked_ = noise_ > min_noise && noise_ < max_noise && surprise_squared_ < widest;
}

}  // namespace takt::detail
