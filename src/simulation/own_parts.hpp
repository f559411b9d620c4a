#pragma once

// takt's own parts of the state as bytes. docs/saved-games.md has the format. Each reads what it
// writes.

#include <functional>

#include "simulation/simulation.hpp"
#include "state/hashing.hpp"

namespace takt::detail {

/// For the hash, callbacks need no names.
void write_timers(Archive& archive, const TimerSet& timers);

/// Gives the timer at `slot`, which is named or a loop, its callback. False if there is none.
using Reattach = std::function<bool(Slot slot, std::string_view name, bool is_loop)>;
/// `timers` is empty.
void read_timers(Archive& archive, TimerSet& timers, const GameClock& clock,
                 const Reattach& reattach);

// Actions and contexts go by name, so a later version of the game may add, drop and reorder them.

/// Also for the hash.
void write_actions(Archive& archive, const SimulatedInput& input);
/// The keys have been read already.
void read_actions(Archive& archive, SimulatedInput& input);
void read_actions_of_version_1(Archive& archive, SimulatedInput& input);

struct OwnPart {
  std::string_view name;
  void (*write)(Archive&, Simulation&);  ///< Also for the hash.
};
/// In the order of a saved game.
inline constexpr std::array<OwnPart, 4> own_parts{
    {{"takt.time", [](Archive& archive, Simulation& of) { of.clock.serialize(archive); }},
     {"takt.timers", [](Archive& archive, Simulation& of) { write_timers(archive, of.timers); }},
     {"takt.input", [](Archive& archive, Simulation& of) { of.input.keys.serialize(archive); }},
     {"takt.actions", [](Archive& archive, Simulation& of) { write_actions(archive, of.input); }}}};

// What the two readers of actions share.

/// What lasts from step to step of one action.
void transfer_action(Archive& archive, Triggers::State& state, std::uint16_t& flags);
/// Replaces the player's stack. A context that is gone, or is now a UI context, is passed over.
void load_stack(SimulatedInput& input, std::size_t player, std::span<const ContextName> names);

}  // namespace takt::detail
