#pragma once

// takt's own parts of the state as bytes. docs/state.md has the format. Each reads what it writes.

#include <functional>

#include "actions/action_system.hpp"
#include "schedule/timer_set.hpp"
#include "takt/state/archive.hpp"
#include "time/game_clock.hpp"

namespace takt::detail {

/// The archive's error, if it has one, with the name of the part.
inline std::optional<std::string> in_part(std::string_view name, const Archive& archive) {
  if (!archive.error()) return std::nullopt;
  return std::string("the part ").append(name).append(": ").append(*archive.error());
}

/// For the hash, callbacks need no names.
void write_timers(Archive& archive, const TimerSet& timers);

/// Gives the timer at `slot`, which is named or a loop, its callback. False if there is none.
using Reattach = std::function<bool(Slot slot, std::string_view name, bool is_loop)>;
/// `timers` is empty.
void read_timers(Archive& archive, TimerSet& timers, const GameClock& clock,
                 const Reattach& reattach);

}  // namespace takt::detail
