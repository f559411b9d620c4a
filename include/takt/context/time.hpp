#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "takt/context/local_clock.hpp"
#include "takt/frame/statistics.hpp"
#include "takt/schedule/scheduler.hpp"
#include "takt/time/cooldown.hpp"
#include "takt/time/stopwatch.hpp"

namespace takt {

/// Names one hit-stop or slow motion. Once that has ended, using it does nothing.
struct EffectId {
  std::uint64_t value = 0;

  explicit operator bool() const { return value != 0; }
  friend bool operator==(EffectId, EffectId) = default;
  TAKT_FIELDS(value)
};

struct EffectInfo {
  EffectId id;
  bool is_hit_stop;
  double scale;      ///< Of a slow motion, before it eases out.
  double remaining;  ///< Seconds of step time.
};

/// `ctx.time`: the clocks, what sets their speed, and the timers of `Scheduler`.
///
/// Inside a step, queries describe that step; outside, the frame just advanced. A step's delta is
/// fixed when it begins, so a change of speed acts from the next step. Results are seconds.
class Time : public Scheduler {
 public:
  /// @name Readings
  /// @{
  /// Game time of this step. Outside a step: how far drawn game time moved in the frame.
  [[nodiscard]] float delta() const;
  /// The same in real time, which ignores scale and pause.
  [[nodiscard]] float real_delta() const;
  [[nodiscard]] float fixed_delta() const;
  /// Where to draw between the last two steps, from 0 to 1. It is 1 after `tick`, while paused and
  /// under manual stepping.
  [[nodiscard]] float blend() const;
  /// Game time at the end of the last step, which inside a step is this one.
  [[nodiscard]] double elapsed() const;
  /// Real time as of this frame, stalls included.
  [[nodiscard]] double real_elapsed() const;
  [[nodiscard]] std::uint64_t steps() const;
  [[nodiscard]] std::uint64_t frames() const;
  /// Over about the last half second.
  [[nodiscard]] double fps() const;
  /// Of the latest `frame_history_size` frames that covered any time.
  [[nodiscard]] FrameStats frame_stats() const;
  /// Those frames, oldest first.
  [[nodiscard]] std::vector<FrameSample> frame_history() const;
  /// @}

  /// @name Speed
  /// @{
  /// 10 to 240 steps a second. Pending timers keep their deadlines.
  void set_step_rate(int rate);
  [[nodiscard]] int step_rate() const;
  /// 0 to 1000: how much game time a step covers. At 0, steps go on with a delta of 0.
  void set_scale(double scale);
  [[nodiscard]] double scale() const;
  /// 1 to 64: more steps of the usual length, so the game plays out the same, only sooner.
  void set_fast_forward(double speed);
  [[nodiscard]] double fast_forward() const;
  /// Step time over real time in about the last half second: under `fast_forward()` when the
  /// machine cannot keep up.
  [[nodiscard]] double achieved_speed() const;
  /// @}

  /// @name Effects
  /// They count step time, so pausing and fast-forward do not change how they play out.
  /// @{
  /// Steps go on with a delta of 0. Of several, the longest wins.
  EffectId hit_stop(Duration length);
  [[nodiscard]] bool is_frozen() const;
  /// Multiplies the scale. Of several, the slowest wins. In the last `ease_out` of its length it
  /// returns evenly to normal speed.
  EffectId slow_motion(double scale, Duration length, Duration ease_out = 0);
  [[nodiscard]] double slow_motion_scale() const;
  void end_effect(EffectId id);
  /// Those that have time left, oldest first.
  [[nodiscard]] std::vector<EffectInfo> effects() const;
  /// @}

  /// @name Local clocks
  /// @{

  /// A new one, at 0 and with a scale of 1, under the game clock or another local clock.
  LocalClock local_clock(Clock parent = Clock::Game);
  [[nodiscard]] std::size_t local_clock_count() const;
  [[nodiscard]] std::vector<LocalClock> local_clocks(std::size_t most = max_local_clocks) const;
  /// @}

  /// @name Holding the steps
  /// @{
  /// No step runs until every reason has been resumed. Reasons do not nest.
  void pause(std::string_view reason = {});
  void resume(std::string_view reason = {});
  void resume_all();
  [[nodiscard]] bool is_paused() const;
  [[nodiscard]] bool is_paused(std::string_view reason) const;
  /// Valid until they change.
  [[nodiscard]] std::span<const std::string> pause_reasons() const;
  /// While on, `advance` takes no steps, and `tick` does.
  void set_manual_stepping(bool manual);
  [[nodiscard]] bool manual_stepping() const;
  /// Whether timestamp noise is taken out of frame times.
  void set_smoothing(bool smoothing);
  [[nodiscard]] bool smoothing() const;
  /// @}

  /// @name Helpers on this context's clocks
  /// @{
  [[nodiscard]] ClockRef clock(Clock which = Clock::Game) const;
  /// The real clock, but moving within a frame too if `advance` reads the wall clock.
  [[nodiscard]] ClockRef wall_clock() const;
  [[nodiscard]] Timer timer(Clock which = Clock::Game) const { return Timer(clock(which)); }
  [[nodiscard]] Stamp stamp(Clock which = Clock::Game) const { return Stamp(clock(which)); }
  [[nodiscard]] Cooldown cooldown(Duration length, Clock which = Clock::Game) const {
    return Cooldown(length, clock(which));
  }
  [[nodiscard]] Interval interval(Duration period, Clock which = Clock::Game) const {
    return Interval(period, clock(which));
  }
  /// @}

 private:
  friend class detail::Core;
  friend class detail::ModSide;

  Time(detail::Core& core, detail::Timers& timers);
  ~Time() = default;

  detail::Core& core_;
};

}  // namespace takt
