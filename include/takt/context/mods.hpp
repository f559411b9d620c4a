#pragma once

#include "takt/context/tasks.hpp"
#include "takt/context/time.hpp"
#include "takt/schedule/loops.hpp"

namespace takt {

/// `ctx.mods()`: time for code that is no part of the game, such as mods and debugging tools.
///
/// The timers, loops, tasks, helpers and local clocks that are made through it keep pace with the
/// game's steps, but are in no snapshot, hash or saved game. They go on through a restore, a load
/// or a reset, and do not run in a step that is run again. Its hit-stops and slow motions act on
/// the game, but are in no saved game, and go on too.
///
/// Names are its own, so it never replaces a timer or loop of the game's. Each side finds the
/// other's under a name that it does not have itself, and counts and lists have both.
struct Mods {
  Time& time;
  Loops& loops;
  Tasks& tasks;
};

}  // namespace takt
