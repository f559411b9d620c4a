#pragma once

#include <cstdint>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "takt/detail/callback.hpp"
#include "takt/detail/failure.hpp"
#include "takt/detail/forward.hpp"
#include "takt/time/clock.hpp"

namespace takt {

/// What a loop's tick gives: true to go on, false to stop, or a failure.
struct TickResult {
  TickResult(bool again) : goes_on(again) {}

  /// For a game without exceptions. With `log` false, the tick has reported it in its own way.
  static TickResult failure(std::string message, bool log = true) {
    TickResult result(false);
    result.error = std::move(message);
    result.logs = log;
    return result;
  }

  bool goes_on;
  bool logs = true;
  std::optional<std::string> error;
};

struct LoopStats {
  std::string id;
  double interval = 0;
  std::uint64_t ticks = 0;  ///< Since it was started, counting one that is running.
  /// Wall seconds that a tick took. Each tick has a weight of 0.2 in the average.
  double last_duration = 0;
  double average_duration = 0;
  /// If the last tick under this id, before it was started again, failed.
  std::optional<std::string> last_error;
};

/// `ctx.loops`: named heartbeats, built on the timers. A loop keeps its phase, and ticks at most
/// once in a step (on the real clock, in a frame).
class Loops {
 public:
  /// The errors of this many ids are kept. Past that, the oldest goes.
  static constexpr std::size_t max_errors = 1000;

  Loops(const Loops&) = delete;
  Loops& operator=(const Loops&) = delete;

  /// Replaces a running loop with this id, also from its own tick. `tick` gives nothing or a
  /// `TickResult`. If it throws or fails, that is logged with the id, and only this loop stops.
  /// The result is the loop's timer, for `pause_timer`, `set_owner` and the like.
  template <std::invocable Tick>
  TimerId start(std::string_view id, Duration interval, Tick tick, Clock clock = Clock::Game) {
    return add(id, interval, clock, callback_for(std::move(tick)));
  }

  /// False if it was not running.
  bool stop(std::string_view id);
  [[nodiscard]] bool is_running(std::string_view id) const;
  /// Nothing unless it is running.
  [[nodiscard]] std::optional<LoopStats> stats(std::string_view id) const;
  /// The running loops, by id.
  [[nodiscard]] std::vector<LoopStats> list() const;
  /// What the last tick under this id failed with, if it did.
  [[nodiscard]] std::optional<std::string> last_error(std::string_view id) const;
  /// Each id that has such an error, with that error.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> errors() const;
  /// Stops them all, and forgets their errors.
  void clear();

 private:
  friend class detail::Core;
  friend class detail::ModSide;
  friend class State;

  struct Begun {
    TimerId timer;
    double wall;
  };
  struct Failure {
    std::string message;
    std::uint64_t number;
  };

  Loops(detail::Timers& timers, const detail::RealClock& clock);
  ~Loops() = default;

  template <class Tick>
  detail::Callback callback_for(Tick tick) {
    return {pool_, [this, function = std::move(tick)](const Firing& firing) mutable {
              const Begun begun = begin_tick(firing.id);
              end_tick(begun,
                       detail::attempt(
                           [&] { return result_of(function); },
                           [] { return TickResult::failure(detail::describe_exception()); }));
            }};
  }

  template <class Tick>
  static TickResult result_of(Tick& tick) {
    if constexpr (std::is_void_v<std::invoke_result_t<Tick&>>) {
      tick();
      return true;
    } else {
      return tick();
    }
  }

  TimerId add(std::string_view id, Duration interval, Clock clock, detail::Callback callback);
  Begun begin_tick(TimerId timer);
  void end_tick(Begun begun, const TickResult& result);
  void stop_own();
  void note_failure(const TickResult& result);

  detail::Timers& timers_;
  detail::CallbackPool& pool_;
  const detail::RealClock& clock_;
  Loops* other_ = nullptr;  // the mods', or for those the game's
  std::function<void(std::string_view id, double seconds)> ticked_;
  std::string ticking_;  // its loop may be gone by the end of the tick
  std::map<std::string, Failure, std::less<>> failures_;
  std::uint64_t failure_count_ = 0;
};

}  // namespace takt
