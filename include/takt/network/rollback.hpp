#pragma once

#include "takt/network/network_game.hpp"

namespace takt {

/// A network game in which a step takes the other players to hold what they held. If they have not,
/// `ctx.advance` goes back and runs those steps again. So all that steps change must be in parts,
/// and they ask for sounds and sparks with `ctx.cues`.
class Rollback final : public NetworkGame {
 public:
  Rollback(Context& ctx, const LockstepOptions& options)
      : NetworkGame(ctx, options, options.window) {}
};

}  // namespace takt
