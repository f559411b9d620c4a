#include "takt/network/test_link.hpp"

namespace takt {

NetworkGame::Error TestLink::deliver(NetworkGame& game, Duration now) {
  NetworkGame::Error first;
  auto& packets = on_the_way_[static_cast<std::size_t>(game.local())];
  while (!packets.empty() && packets.begin()->first <= now.seconds) {
    NetworkGame::Error error = game.receive(packets.extract(packets.begin()).mapped());
    if (!first) first = std::move(error);
  }
  return first;
}

void TestLink::send(NetworkGame& game, Duration now) {
  for (std::size_t player = 0; player < on_the_way_.size(); ++player) {
    const std::span<const std::uint8_t> packet = game.packet_for(static_cast<int>(player));
    if (packet.empty() || random_.chance(options.loss)) continue;
    const double way = options.lag.seconds + options.jitter.seconds * random_.fraction();
    on_the_way_[player].emplace(now.seconds + way, Bytes(packet.begin(), packet.end()));
  }
}

}  // namespace takt
