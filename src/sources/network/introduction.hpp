#pragma once

// What machines compare when they meet, and the state that one gives another.

#include "context/whole_state.hpp"
#include "sources/network/roster.hpp"

namespace takt::detail {

/// What must be the same in games that play together. UI actions are each machine's own.
struct Description {
  Description() = default;
  Description(Core& core, std::string_view given_version);

  [[nodiscard]] std::uint32_t hash() const;
  /// Names the first thing that differs.
  [[nodiscard]] Refusal compare(const Description& theirs) const;

  std::string version;
  int state_version = 0;
  std::map<std::string, std::string> actions;  ///< What each is, by its folded name.
  TAKT_FIELDS(version, state_version, actions)
};

/// A hash of the state, and of the game's own settings.
[[nodiscard]] std::uint64_t fingerprint_of(Core& core);

/// All that a machine needs to start from another's confirmed step.
struct Welcome {
  /// If the state cannot travel, it has the `refusal`.
  void take_from(Core& core);
  /// After an error, the context is as it was.
  [[nodiscard]] Refusal give_to(Core& core) const;

  Refusal refusal;
  std::map<std::string, std::uint64_t> parts;  ///< Their hashes.
  WholeState state;
  StepInput waiting_calls;
  std::uint64_t fingerprint = 0;      ///< Of the state that the game started from.
  std::vector<Roster::Record> seats;  ///< None if it has not started.
  std::uint64_t steps = 0;            ///< Since then.
  std::uint64_t chain = 0;            ///< The referee's.
  TAKT_FIELDS(refusal, parts, state, waiting_calls, fingerprint, seats, steps, chain)
};

}  // namespace takt::detail
