#pragma once

// How fast a machine's steps run, and how long its presses are delayed. All counts are of steps.

#include <algorithm>
#include <cstdint>

#include "takt/network/network_game.hpp"

namespace takt::detail {

inline constexpr double catching_up_pace = 4;

/// Keeps a player's machine level with the others.
class Pace {
 public:
  /// Once a step, with its lead over the machine that is furthest behind.
  double follow(double lead) {
    ahead_ += (lead - ahead_) / 30;
    // Within a step of each other is as near as frames allow.
    const double excess = ahead_ - std::clamp(ahead_, -0.75, 0.75);
    return std::clamp(1 - 0.02 * excess, 0.9, 1.1);
  }

 private:
  double ahead_ = 0;
};

/// A machine that watches keeps a few steps in hand, so that late packets do not stall it.
[[nodiscard]] inline double watching_pace(std::uint64_t in_hand) {
  return in_hand > 12 ? catching_up_pace
                      : std::clamp(1 + 0.025 * (static_cast<double>(in_hand) - 4), 0.9, 1.1);
}

/// The delay hides half the longest `way`, up to 3 steps, and all that the window would not cover.
[[nodiscard]] inline std::uint64_t next_delay(std::uint64_t delay, double way,
                                              std::uint64_t window) {
  const double wanted =
      std::max(std::min(way / 2, 3.0), 1.2 * way + 2 - static_cast<double>(window));
  // By one step at a time, and not for a ping that wavers about the middle between two.
  const double excess = wanted - static_cast<double>(delay);
  if (excess > 0.6 && delay < NetworkGame::max_delay) return delay + 1;
  return excess < -0.7 ? delay - 1 : delay;
}

}  // namespace takt::detail
