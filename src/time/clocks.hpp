#pragma once

#include "support/log.hpp"
#include "time/game_clock.hpp"
#include "time/real_clock.hpp"

namespace takt::detail {

/// All of a context's clocks, by `Clock`.
class Clocks {
 public:
  Clocks(GameClock& stepped, const RealClock& real_clock, const Log& sink)
      : game(stepped), real(real_clock), log(sink) {}

  /// A local clock's is valid until the next call. One that has been destroyed stands at 0.
  [[nodiscard]] const ClockState& state(Clock clock) const {
    if (clock == Clock::Game) return game.game_clock;
    if (clock == Clock::Step) return game.steps_clock;
    return clock == Clock::Real ? real.state : local_state(clock);
  }

  GameClock& game;
  const RealClock& real;
  const Log& log;

 private:
  [[nodiscard]] const ClockState& local_state(Clock clock) const;

  mutable ClockState local_;
};

}  // namespace takt::detail
