#include <takt/network/rollback.hpp>

#include "fuzz.hpp"
#include "state/busy_game.hpp"
#include "state/hashing.hpp"

// Packets of another player, in a game that has started. Each follows its length, and gets its
// first bytes and its checksum here.
void takt::fuzz::run(Data data) {
  Context ctx(silent());
  Context other_ctx(silent());
  test::BusyGame game(ctx);
  const test::BusyGame other_game(other_ctx);
  Rollback own(ctx, {.players = 2, .local = 0, .delay = 2, .window = data.size() % 2 == 0 ? 0 : 8});
  Rollback other(other_ctx, {.players = 2, .local = 1, .delay = 2});
  require(!other.receive(own.packet_for(1)) && !own.receive(other.packet_for(0)), "they meet");
  const auto first = other.packet_for(0).first(5);
  const Bytes start(first.begin(), first.end());

  (void)own.receive(data);
  for (int count = 0; !data.empty() && count < 40; ++count) {
    const std::size_t size = std::min<std::size_t>(data[0], data.size() - 1);
    Bytes packet = start;
    packet.insert(packet.end(), data.begin() + 1,
                  data.begin() + 1 + static_cast<std::ptrdiff_t>(size));
    detail::append_checksum(packet, 4);
    data = data.subspan(size + 1);

    const std::uint64_t before = own.received(1);
    if (own.receive(packet)) require(own.received(1) == before, "an error changes nothing");
    ctx.advance(0.05, [&] { game.step(); });
    require(own.packet_for(1).size() <= Rollback::max_packet_size, "a packet has its limit");
  }
}
