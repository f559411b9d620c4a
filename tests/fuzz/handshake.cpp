#include <memory>
#include <takt/network/rollback.hpp>

#include "fuzz.hpp"
#include "state/hashing.hpp"

namespace takt::fuzz {
namespace {

constexpr std::array numbers{0, 1, 2, first_spectator};

struct Machine {
  Machine(int local, unsigned mode) {
    ctx.actions.bind(fire, "Space");
    ctx.state.add("shots", shots);
    shots.resize(3 + static_cast<std::size_t>(local));  // so that the state must travel
    game.emplace(ctx, LockstepOptions{.players = 3,
                                      .local = local,
                                      .window = (mode & 2) != 0 ? 0 : 8,
                                      .timeout = 0.6,
                                      .is_hosted = (mode & 1) != 0});
  }

  Context ctx{silent()};
  Action fire = ctx.actions.button("fire");
  std::vector<int> shots;
  std::optional<Rollback> game;
};

}  // namespace

// Three players and a spectator meet. The data says which of player 2's and the spectator's packets
// are changed, and where; which are lost; and which machine is started again.
void run(Data data) {
  const auto next = [&]() -> unsigned {
    if (data.empty()) return 0;
    return std::exchange(data, data.subspan(1))[0];
  };
  const unsigned mode = next();
  const bool is_hosted = (mode & 1) != 0;
  std::array<std::unique_ptr<Machine>, numbers.size()> machines;
  for (std::size_t i = 0; i < numbers.size(); ++i)
    machines[i] = std::make_unique<Machine>(numbers[i], mode);

  const auto carry = [&](std::size_t from, std::size_t to) {
    const auto sent = machines[from]->game->packet_for(numbers[to]);
    require(sent.size() <= Rollback::max_packet_size, "a packet has its limit");
    const unsigned fate = sent.empty() ? 1 : (from >= 2 || !is_hosted) ? next() % 8 : 0;
    if (fate == 1) return;
    Bytes packet(sent.begin(), sent.end() - 4);
    for (unsigned changes = fate; changes >= 5; --changes) {
      const std::size_t place = std::size_t{next()} * (fate == 5 ? 4 : 1);
      packet[place % packet.size()] = static_cast<std::uint8_t>(next());
    }
    detail::append_checksum(packet, 4);
    const bool goes_by_host = is_hosted && from != 0;
    if (!goes_by_host || machines[0]->game->receive_from(numbers[from], packet) == numbers[to])
      (void)machines[to]->game->receive(packet);
  };
  for (int round = 0; round < 50; ++round) {
    const unsigned event = next();
    if (event >= 250)
      machines[2 + event % 2] = std::make_unique<Machine>(numbers[2 + event % 2], mode);
    if (event == 249) machines[0]->game->start();
    for (std::size_t from = 0; from < numbers.size(); ++from) {
      Machine& own = *machines[from];
      (event >> from & 1) != 0 ? own.ctx.events.key_down(Key::Space)
                               : own.ctx.events.key_up(Key::Space);
      own.ctx.advance(0.05, [&] {
        for (std::size_t i = 0; i < std::min<std::size_t>(own.shots.size(), 3); ++i)
          own.shots[i] ^= own.ctx.actions.player(static_cast<int>(i)).press_count(own.fire);
      });
      for (std::size_t to = 0; to < numbers.size(); ++to) carry(from, to);
    }
  }
  if (!is_hosted) return;
  for (const std::size_t honest : {0U, 1U})
    require(!machines[honest]->game->error(), "no guest ends another's game");
}

}  // namespace takt::fuzz
