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
  constexpr std::size_t most_waiting = 4096;  // as in a socket that nobody reads
  for (int machine = 0; machine < max_machines; ++machine) {
    auto& packets = on_the_way_[static_cast<std::size_t>(machine)];
    for (auto packet = game.packet_for(machine); !packet.empty();
         packet = game.packet_for(machine)) {
      if (!random_.chance(options.loss)) {
        const double way = options.lag.seconds + options.jitter.seconds * random_.fraction();
        packets.emplace(now.seconds + way, Bytes(packet.begin(), packet.end()));
        if (packets.size() > most_waiting) packets.erase(packets.begin());
      }
      if (!game.has_more_for(machine)) break;
    }
  }
}

}  // namespace takt
