#pragma once

#include "takt/network/network_game.hpp"

namespace takt {

/// A network game in which each step waits until it has everyone's input.
class Lockstep final : public NetworkGame {
 public:
  Lockstep(Context& ctx, const LockstepOptions& options) : NetworkGame(ctx, options, 0) {}
};

}  // namespace takt
