#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "takt/detail/callback.hpp"
#include "takt/schedule/timer.hpp"
#include "takt/time/clock.hpp"

namespace takt {

struct TimerInfo {
  TimerId id;
  std::string name;  ///< Or a loop's id.
  std::optional<std::uint64_t> payload;
  Clock clock;
  double remaining;
  double period;  ///< 0 for a one-shot.
  bool is_paused;
  bool is_loop;
};

/// The timers of `ctx.time`.
///
/// Due timers fire at the start of a step, and real-clock ones at the start of a frame: by
/// deadline, then in the order in which they were scheduled. None fires in the step that scheduled
/// it, or in a step in which its clock stood still. Every call is safe in a callback.
class Scheduler {
  using When = detail::When;

 public:
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;

  /// @name Named timers
  /// Scheduling a name again replaces its timer, on whichever clock that runs.
  /// @{
  TimerId after(std::string_view name, Duration delay, Clock clock = Clock::Game) {
    return add(When::After, delay, clock, name, {});
  }
  /// Keeps its phase and fires once a period, several times in a step if need be. On the real clock
  /// it fires at most once a frame.
  TimerId every(std::string_view name, Duration period, Clock clock = Clock::Game) {
    return add(When::Every, period, clock, name, {});
  }
  /// `time` is a reading of the clock. One that has passed fires in the next step.
  TimerId at(std::string_view name, Duration time, Clock clock = Clock::Game) {
    return add(When::At, time, clock, name, {});
  }
  template <TimerCallback F>
  TimerId after(std::string_view name, Duration delay, F&& callback, Clock clock = Clock::Game) {
    return add(When::After, delay, clock, name, {pool_, std::forward<F>(callback)});
  }
  template <TimerCallback F>
  TimerId every(std::string_view name, Duration period, F&& callback, Clock clock = Clock::Game) {
    return add(When::Every, period, clock, name, {pool_, std::forward<F>(callback)});
  }
  template <TimerCallback F>
  TimerId at(std::string_view name, Duration time, F&& callback, Clock clock = Clock::Game) {
    return add(When::At, time, clock, name, {pool_, std::forward<F>(callback)});
  }

  /// In this step or, outside a step, in the frame just advanced.
  [[nodiscard]] bool fired(std::string_view name) const { return fired_count(name) > 0; }
  [[nodiscard]] int fired_count(std::string_view name) const;
  /// The timer that has this name now, for the calls that take an id.
  [[nodiscard]] TimerId find(std::string_view name) const;
  bool cancel(std::string_view name) { return cancel(find(name)); }
  [[nodiscard]] bool is_scheduled(std::string_view name) const { return is_scheduled(find(name)); }
  [[nodiscard]] std::optional<double> remaining(std::string_view name) const {
    return remaining(find(name));
  }
  /// @}

  /// @name Callback timers
  /// @{
  template <TimerCallback F>
  TimerId after(Duration delay, F&& callback, Clock clock = Clock::Game) {
    return add(When::After, delay, clock, {pool_, std::forward<F>(callback)});
  }
  template <TimerCallback F>
  TimerId every(Duration period, F&& callback, Clock clock = Clock::Game) {
    return add(When::Every, period, clock, {pool_, std::forward<F>(callback)});
  }
  template <TimerCallback F>
  TimerId at(Duration time, F&& callback, Clock clock = Clock::Game) {
    return add(When::At, time, clock, {pool_, std::forward<F>(callback)});
  }
  /// @}

  /// @name Payload timers
  /// @{
  TimerId after(Duration delay, std::uint64_t payload, Clock clock = Clock::Game);
  TimerId every(Duration period, std::uint64_t payload, Clock clock = Clock::Game);
  TimerId at(Duration time, std::uint64_t payload, Clock clock = Clock::Game);
  /// The payload timers that fired in this step or, outside a step, in the frame, in order. Valid
  /// until the next timer fires.
  [[nodiscard]] std::span<const Firing> firings() const;
  /// @}

  /// @name Any timer
  /// Calls that give a `bool` give false for a stale id.
  /// @{
  bool cancel(TimerId id);
  [[nodiscard]] bool is_scheduled(TimerId id) const;
  /// Seconds on the timer's own clock.
  [[nodiscard]] std::optional<double> remaining(TimerId id) const;
  /// Moves the next firing to `delay` from now; a period stays as it is. A one-shot callback can
  /// reschedule itself.
  bool reschedule(TimerId id, Duration delay);
  /// A paused timer is still scheduled, and keeps its remaining time.
  bool pause_timer(TimerId id);
  bool resume_timer(TimerId id);
  /// A timer is in at most one group, and has at most one owner.
  bool set_group(TimerId id, std::string_view group);
  bool set_owner(TimerId id, Owner& owner);
  /// Gives the number of timers cancelled.
  std::size_t cancel_group(std::string_view group);
  /// Loops count too.
  [[nodiscard]] std::size_t timer_count() const;
  /// Those that wait for `clock`, and are not paused. The game clock's include all local clocks'.
  [[nodiscard]] std::size_t timers_waiting_for(Clock clock) const;
  /// For a debugging view: by what remains on their own clocks, and paused ones last. It looks at
  /// every timer.
  [[nodiscard]] std::vector<TimerInfo> soonest_timers(std::size_t most) const;
  /// @}

 protected:
  explicit Scheduler(detail::Timers& timers);
  ~Scheduler() = default;

  detail::Timers& timers_;

 private:
  TimerId add(When when, Duration time, Clock clock, detail::Callback callback);
  TimerId add(When when, Duration time, Clock clock, std::string_view name,
              detail::Callback callback);

  detail::CallbackPool& pool_;
};

}  // namespace takt
