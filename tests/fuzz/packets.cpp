#include <takt/network/rollback.hpp>

#include "fuzz.hpp"
#include "state/busy_game.hpp"
#include "state/hashing.hpp"

// Each packet follows its length, and gets its first bytes and its checksum here.
void takt::fuzz::run(Data data) {
  Context ctx(silent());
  test::BusyGame game(ctx);
  Rollback lockstep(ctx,
                    {.players = 2, .local = 0, .delay = 2, .window = data.size() % 2 == 0 ? 0 : 8});
  (void)lockstep.receive(data);
  for (int count = 0; !data.empty() && count < 40; ++count) {
    const std::size_t size = std::min<std::size_t>(data[0], data.size() - 1);
    Bytes packet{'t', 'k', 2, 1 | 1 << 3, 2 << 1};
    packet.insert(packet.end(), data.begin() + 1,
                  data.begin() + 1 + static_cast<std::ptrdiff_t>(size));
    detail::append_checksum(packet, 4);
    data = data.subspan(size + 1);

    const std::uint64_t before = lockstep.received(1);
    if (lockstep.receive(packet))
      require(lockstep.received(1) == before, "an error changes nothing");
    ctx.advance(0.05, [&] { game.step(); });
    require(lockstep.packet_for(1).size() <= Rollback::max_packet_size, "a packet has its limit");
  }
}
