#pragma once

#include "context/core.hpp"

namespace takt::detail {

/// All that another context needs to go on from a point between two steps, as for a recording.
struct WholeState {
  /// The calls since the last step are in it only where the next step's input may repeat them.
  [[nodiscard]] Refusal take_from(Core& core);
  /// After an error, the context is as it was.
  [[nodiscard]] Refusal give_to(Core& core) const;

  std::uint64_t steps = 0;
  bool just_loaded = false;  ///< These two as `ctx.state` gives them, since steps read them.
  int loaded_version = 0;
  StepInput setup;  ///< The definitions and settings, which a saved game leaves out, as commands.
  Bytes saved_game;
  /// The timers of each owner, by its first timer. A saved game has them only for one that is a
  /// field.
  std::map<std::uint64_t, std::vector<TimerId>> owned;
  TAKT_FIELDS(steps, just_loaded, loaded_version, setup, saved_game, owned)
};

}  // namespace takt::detail
