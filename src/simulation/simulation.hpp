#pragma once

#include "schedule/timer_set.hpp"
#include "simulation/simulated_input.hpp"
#include "time/game_clock.hpp"

namespace takt::detail {

/// For a command about time. Applying the same run of those twice gives what applying it once does.
void apply_to_clocks(GameClock& clock, const Command& any);

/// The game's half of a context, as a value: the same on every machine and in every replay. It
/// knows its state and one step's input, and nothing of devices, frames, files or the network.
///
/// The timers that are due, and the game's own step, are run by whoever holds it.
struct Simulation {
  explicit Simulation(Catalog& catalog) : input(catalog) {}

  /// Applies `step_input`, which is well formed, and moves the clocks to the end of that step.
  void begin_step(StepInput& step_input);
  /// A call inside a step.
  void apply(const Command& command);
  /// A call between steps, which the next step's input then carries. That step applies it again, as
  /// it does all its commands. That changes nothing, so no step needs to know which calls were made
  /// on this machine.
  void preview(const Command& command);

  GameClock clock;
  TimerSet timers{0};
  SimulatedInput input;
};

}  // namespace takt::detail
