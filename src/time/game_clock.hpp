#pragma once

#include <cstdint>

#include "time/clock_state.hpp"
#include "time/effects.hpp"
#include "time/local_clocks.hpp"

namespace takt::detail {

/// The game clock and the step clock, with all that sets their speed. Values arrive checked.
class GameClock {
 public:
  /// Fixes the next step's length and moves both clocks to its end.
  void step() {
    locals.end_hit_stops(*this, steps_clock.now);
    if (!steady_) derive_speed();
    steps_clock.advance(steps_clock.fixed.step);
    game_clock.advance(length_);
    ++steps_;
  }

  /// For the mods' clock, in place of `step`: moves as far as `game` has in its last step.
  void follow(const GameClock& game);
  /// For the same: makes durations snap to the steps of `game`.
  void take_grids(const GameClock& game);

  /// Clamped to the range from `min_step_rate` to `max_step_rate`.
  void set_step_rate(int rate);
  void set_scale(double scale);
  /// A mod's effect brings its `id`. Any other gets the next, which is then `last_effect()`.
  void hit_stop(double seconds, std::uint64_t id);
  void slow_motion(double scale, double seconds, double ease_out, std::uint64_t id);
  [[nodiscard]] bool has_effect(std::uint64_t id) const;
  /// False if it has ended already.
  bool end_effect(std::uint64_t id);

  [[nodiscard]] int step_rate() const { return step_rate_; }
  [[nodiscard]] double fixed_delta() const { return fixed_delta_; }
  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  [[nodiscard]] std::uint64_t last_effect() const { return effects_.last_id; }
  [[nodiscard]] const std::vector<Effects::Effect>& effects() const { return effects_.live; }
  /// Game seconds of the last step. Before the first, of that one.
  [[nodiscard]] double delta() const { return steps_ > 0 ? delta_ : next_length().seconds(); }
  /// The effects on the last step.
  [[nodiscard]] Effects::Reading step_effects() const { return step_effects_; }
  /// The same, unless effects were started or ended since: then, those on the next step.
  [[nodiscard]] Effects::Reading latest_effects() const {
    return effects_changed_ ? effects_.at(steps_clock.now) : step_effects_;
  }

  void serialize(Archive& archive);

  ClockState game_clock;
  ClockState steps_clock;
  LocalClocks locals;

 private:
  [[nodiscard]] Ticks next_length() const;
  void derive_speed();
  void note_effect_change();

  int step_rate_ = default_step_rate;
  double scale_ = 1;
  Effects effects_;
  std::uint64_t steps_ = 0;

  // Derived from the above.
  double fixed_delta_ = 1.0 / default_step_rate;
  Ticks length_;
  double delta_ = 0;
  Effects::Reading step_effects_;
  bool effects_changed_ = false;
  bool steady_ = false;  // the next step is like the last
};

}  // namespace takt::detail
