#include "frontend/frame_driver.hpp"

#include <algorithm>
#include <limits>

namespace takt::detail {

void FrameDriver::begin_frame(bool by_hand) {
  const double measured = real_.state.last_advance.seconds();
  ++frames_;
  by_hand_ = by_hand;
  banked_ = missed_ = false;
  steps_ = 0;
  drawn_delta_ = 0;
  real_delta_ = measured;
  if (!by_hand) {
    const double smoothed = smoothing ? smoother_.smooth(measured) : measured + smoother_.reset();
    real_delta_ = std::clamp(smoothed, 0.0, max_delta);
  }
  if (measured > 0) {
    const double fade = std::max(1 - 2 * measured, 0.0);
    frame_count_ = frame_count_ * fade + 1;
    frame_seconds_ = frame_seconds_ * fade + measured;
    covered_ = covered_ * fade + std::max(real_delta_, measured > max_delta ? measured : 0);
    stepped_ *= fade;
  }
}

void FrameDriver::bank_frame(bool budgeted) {
  if (is_held()) return;
  banked_ = stepping_ = true;
  budgeted_ = budgeted;
  drawn_delta_ = undrawn();
  normal_time_ = accumulator_.bank() + real_delta_;
  stepped_ -= accumulator_.bank();
  accumulator_.add(real_delta_ * pace_.value_or(fast_forward_), game_.fixed_delta(),
                   smoother_.noise());
  accumulator_.limit(max_delta * fast_forward_, game_.fixed_delta());  // if steps have got shorter
}

bool FrameDriver::take_step(double& until) {
  const double step = game_.fixed_delta();
  const auto is_extra = [&] { return normal_time_ + Accumulator::slack < step; };
  const bool may_stop = budgeted_ && fast_forward_ > 1;
  if (may_stop && steps_ > 0 && is_extra() && real_.into_frame() >= budget) return false;

  accumulator_.take(step);
  normal_time_ -= step;
  // Any extra step may be left out, so the last one that is sure to run takes the last events.
  until =
      !accumulator_.has(step) || (may_stop && is_extra())
          ? std::numeric_limits<double>::infinity()
          : real_.state.now.seconds() - accumulator_.bank() / fast_forward_ + Accumulator::slack;
  return true;
}

void FrameDriver::miss_step() { missed_ = true; }

void FrameDriver::count_step() {
  ++steps_;
  step_real_delta_ = by_hand_ ? game_.fixed_delta() : game_.fixed_delta() / fast_forward_;
  drawn_delta_ += game_.delta();
  stepped_ += game_.fixed_delta();
}

void FrameDriver::end_frame() {
  const double measured = real_.state.last_advance.seconds();
  double dropped = 0;
  stepping_ = false;
  if (banked_) {
    const double step = game_.fixed_delta();
    const double unused = accumulator_.bank() + (missed_ && !pace_ ? step : 0);
    accumulator_.drop_steps(step);
    dropped = std::max(measured - max_delta, 0.0);
    if (!is_held()) dropped += (unused - accumulator_.bank()) / fast_forward_;
    stepped_ += accumulator_.bank();
    // A longer step would put the picture further back, where it must not go.
    const double phase = std::clamp(accumulator_.bank() / step, 0.0, 1.0);
    phase_ = steps_ > 0 ? phase : std::max(phase, phase_);
    blend_ = steps_ > 0 ? phase : std::max(phase, blend_);

    drawn_delta_ = std::max(drawn_delta_ - undrawn(), 0.0);
  }
  if (missed_ && steps_ == 0) drawn_delta_ = 0;
  // Input that is a moment late should cost that moment, and not a whole step.
  if (missed_ && pace_) accumulator_.take(-game_.fixed_delta());
  if (!banked_ || missed_ || is_held()) blend_ = 1;
  if (measured > 0) history.add(measured, dropped, steps_);
}

bool FrameDriver::is_paused(std::string_view reason) const {
  return std::find(pause_reasons_.begin(), pause_reasons_.end(), reason) != pause_reasons_.end();
}

void FrameDriver::pause(std::string_view reason) {
  if (!is_paused(reason)) pause_reasons_.emplace_back(reason);
  blend_ = 1;
}

void FrameDriver::set_manual(bool manual) {
  manual_ = manual;
  if (manual) blend_ = 1;
}

void FrameDriver::resume(std::string_view reason) { std::erase(pause_reasons_, reason); }

void FrameDriver::set_pace(std::optional<double> pace) {
  if (pace) set_fast_forward(1);
  pace_ = pace;
}

void FrameDriver::set_fast_forward(double speed) {
  if (pace_) return;
  // What is left of this frame runs at the new speed.
  if (stepping_) accumulator_.rescale(speed / fast_forward_);
  fast_forward_ = speed;
}

}  // namespace takt::detail
