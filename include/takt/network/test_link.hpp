#pragma once

#include <map>
#include <span>

#include "takt/network/network_game.hpp"
#include "takt/state/random.hpp"

namespace takt {

struct LinkOptions {
  Duration lag = 0;     ///< One way.
  Duration jitter = 0;  ///< Each packet takes up to so much longer, which reorders them.
  double loss = 0;      ///< The share of packets that never arrive.
  std::uint64_t seed = 0;
};

/// A bad network between machines in one process, in simulated time, for tests.
class TestLink {
 public:
  explicit TestLink(const LinkOptions& given) : options(given), random_(given.seed) {}

  /// Call it before each of a machine's frames. It gives that machine the packets that have arrived
  /// by `now`, and gives the first error of those.
  NetworkGame::Error deliver(NetworkGame& game, Duration now);
  /// Call it after each frame. It puts a packet for each other machine on its way.
  void send(NetworkGame& game, Duration now);

  LinkOptions options;  ///< They may change at any time, as for a burst of loss.

 private:
  Random random_;
  std::array<std::multimap<double, Bytes>, max_machines>
      on_the_way_;  // to each, by time of arrival
};

}  // namespace takt
