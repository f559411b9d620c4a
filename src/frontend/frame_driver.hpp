#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/accumulator.hpp"
#include "frontend/frame_history.hpp"
#include "frontend/smoother.hpp"
#include "time/game_clock.hpp"
#include "time/real_clock.hpp"

namespace takt::detail {

/// Turns real time into steps. Nothing in it is state. All times are seconds.
class FrameDriver {
 public:
  FrameDriver(const GameClock& game, const RealClock& real) : game_(game), real_(real) {}

  /// The real clock has just advanced. `by_hand` is for `tick`.
  void begin_frame(bool by_hand);
  /// Gives the frame's time to the steps. With `budgeted`, extra steps stop when the budget is
  /// used.
  void bank_frame(bool budgeted);
  /// Whether a step is due. If so, `until` is the real time up to which it takes events.
  bool next_step(double& until) {
    return accumulator_.has(game_.fixed_delta()) && banked_ && !is_held() && take_step(until);
  }
  /// That step could not run. The picture stays where it is.
  void miss_step();
  void count_step();
  void end_frame();

  void pause(std::string_view reason);
  void resume(std::string_view reason);
  void resume_all() { pause_reasons_.clear(); }
  [[nodiscard]] bool is_paused() const { return !pause_reasons_.empty(); }
  [[nodiscard]] bool is_paused(std::string_view reason) const;
  [[nodiscard]] const std::vector<std::string>& pause_reasons() const { return pause_reasons_; }
  /// Whether `advance` takes no steps.
  [[nodiscard]] bool is_held() const { return manual_ || is_paused(); }
  void set_manual(bool manual);
  [[nodiscard]] bool is_manual() const { return manual_; }
  void set_fast_forward(double speed);
  /// In a network game, which has no fast-forward: a factor near 1 on the time that steps get.
  void set_pace(std::optional<double> pace);

  [[nodiscard]] double fast_forward() const { return fast_forward_; }
  [[nodiscard]] double achieved_speed() const { return covered_ > 0 ? stepped_ / covered_ : 0; }
  [[nodiscard]] double blend() const { return blend_; }
  [[nodiscard]] double drawn_delta() const { return is_paused() ? 0 : drawn_delta_; }
  [[nodiscard]] double real_delta() const { return real_delta_; }
  [[nodiscard]] double step_real_delta() const { return step_real_delta_; }
  [[nodiscard]] std::uint64_t frames() const { return frames_; }
  [[nodiscard]] double fps() const {
    return frame_seconds_ > 0 ? frame_count_ / frame_seconds_ : 0;
  }

  bool smoothing = true;
  double budget = 0;

 private:
  bool take_step(double& until);
  /// Game time between the picture at `phase_` and the last step.
  [[nodiscard]] double undrawn() const { return (1 - phase_) * game_.delta(); }

  const GameClock& game_;
  const RealClock& real_;
  Smoother smoother_;
  Accumulator accumulator_;
  std::vector<std::string> pause_reasons_;
  bool manual_ = false;
  double fast_forward_ = 1;
  std::optional<double> pace_;
  std::uint64_t frames_ = 0;

  // This frame.
  bool by_hand_ = false;
  bool banked_ = false;
  bool budgeted_ = false;
  bool stepping_ = false;
  bool missed_ = false;
  int steps_ = 0;
  double normal_time_ = 0;  // what is left of it at normal speed

  double real_delta_ = 0;
  double step_real_delta_ = 0;
  double drawn_delta_ = 0;

  double phase_ = 0;  // how far the next step has come, from 0 to 1
  double blend_ = 0;  // the same, but 1 from a pause or a tick until the next step

  // Sums that fade over about half a second.
  double frame_count_ = 0;
  double frame_seconds_ = 0;
  double covered_ = 0;
  double stepped_ = 0;

 public:
  FrameHistory history;  ///< Last, since it is large.
};

}  // namespace takt::detail
