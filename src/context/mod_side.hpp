#pragma once

#include "context/core.hpp"

namespace takt::detail {

/// What mods own: a second scheduler, on clocks that move with each new step and never jump.
class ModSide {
 public:
  explicit ModSide(Core& core);
  ModSide(const ModSide&) = delete;
  ModSide& operator=(const ModSide&) = delete;

  /// Its effects are the true ones. The simulation has copies, which a jump may change.
  GameClock clock;
  std::uint64_t last_effect = 0;
  CoreClocks clocks;
  TimerSet stepped{TimerSet::mod_tag};
  TimerSet real{TimerSet::mod_tag | TimerSet::real_tag};
  Timers timers;
  TaskRunner task_runner{timers};

  Time time;
  Loops loops;
  Tasks tasks;
};

}  // namespace takt::detail
