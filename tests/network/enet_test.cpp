// Hosts and guests in one process, over loopback, which delivers a datagram as it is sent.

#include <enet/enet.h>

#include <list>
#include <takt/network/enet.hpp>

#include "support/game.hpp"

namespace takt::test {
namespace {

using Status = NetworkGame::Status;

struct Process {
  explicit Process(const Options& options) : ctx(options) {
    ctx.actions.bind(fire, "Space");
    ctx.state.add("shots", shots);
  }
  void tap() { ctx.events.key_down(Key::Space), ctx.events.key_up(Key::Space); }

  Context ctx;
  Action fire = ctx.actions.button("fire");
  std::array<int, 4> shots{};
  std::optional<enet::Host> host;
  std::optional<enet::Guest> guest;
};

class Hosting : public Game {
 protected:
  enet::Host& host(enet::HostOptions given) {
    Process& own = processes.emplace_back(options());
    given.address = "127.0.0.1:0";
    address = "127.0.0.1:" + std::to_string(own.host.emplace(own.ctx, given).port());
    return *own.host;
  }
  Process& join(enet::GuestOptions given) {
    Process& own = processes.emplace_back(options());
    given.address = address;
    own.guest.emplace(own.ctx, given);
    return own;
  }
  void frames(int count, const Process* frozen = nullptr) {
    for (int i = 0; i < count; ++i) {
      for (Process& own : processes) {
        if (&own == frozen) continue;
        own.ctx.advance(step, [&] {
          for (int player = 0; player < 4; ++player)
            own.shots[static_cast<std::size_t>(player)] +=
                own.ctx.actions.player(player).press_count(own.fire);
        });
      }
    }
  }
  /// Why that guest is turned away.
  std::string refusal(const enet::GuestOptions& given) {
    const Process& own = join(given);
    frames(150);
    EXPECT_EQ(own.ctx.time.steps(), 0U);
    std::string error = own.guest->error().value_or("");
    processes.pop_back();
    logged.clear();
    return error;
  }

  std::list<Process> processes;
  std::string address;
};

TEST_F(Hosting, TheHostPassesOnWhatEachGuestDoes) {
  const LinkOptions weather{0.02, 0.01, 0.05};
  const enet::Host& own = host({.game = {.players = 4}, .weather = weather});
  join({.key = own.key(), .name = "Ada\n", .weather = weather});
  frames(30);
  join({.key = own.key(), .game = {.window = 0, .local_players = 2}});
  join({.key = own.key(), .watches = true});
  for (Process& each : processes) each.tap();
  frames(150);
  for (const Process& each : processes) {
    EXPECT_THAT(each.shots, ElementsAre(1, 1, 1, 0));
    EXPECT_FALSE(each.ctx.network_game()->desync());
  }
  EXPECT_EQ(own.name_of(1), "Ada");
  EXPECT_EQ(refusal({.key = own.key()}), "the game is full");

  processes.front().host.reset();
  frames(2);
  for (int guests = 3; guests > 0; --guests) expect_logged("the host has ended the game");
}

TEST_F(Hosting, OnlyTheKeyOrTheHostsConsentLetsAGuestIn) {
  host({.key = "open sesame", .game = {.version = "2"}});
  EXPECT_EQ(refusal({}), "the host asks for its key");
  EXPECT_EQ(refusal({.key = "open sesam"}), "the key is not the host's");
  EXPECT_THAT(refusal({.key = "\tOpen-Sesame \r\n"}), HasSubstr("its version is \"2\""));

  processes.clear();
  enet::Host& own = host({.game = {.window = 0}, .admits = [](const enet::Visitor& visitor) {
                            return visitor.name == "Bo" && visitor.address == "127.0.0.1";
                          }});
  EXPECT_EQ(refusal({.key = own.key()}), "the host does not let this guest in");
  const Process& guest = join({.name = "Bo"});
  frames(30);
  EXPECT_EQ(guest.guest->status(), Status::Playing);
  EXPECT_EQ(guest.guest->stats().delay, 4) << "it is in lockstep, as its host is";
  own.send_away(1);
  frames(10);
  expect_logged("the host has sent this guest away");
  EXPECT_FALSE(own.is_present(1) || own.waiting_for());
}

TEST_F(Hosting, AGuestComesBackToItsSeat) {
  enet::Host& own = host({.game = {.players = 4}});
  join({.key = own.key(), .name = "Ada"});
  frames(20);
  Process& second = join({.key = own.key(), .name = "Bo"});
  frames(20);
  own.start();
  frames(20);
  frames(150, &processes.front());
  for (int i = 0; i < 120; ++i) {
    frames(1);
    ASSERT_TRUE(own.is_present(1) && own.is_present(2)) << "a host that stalls drops nobody";
  }
  EXPECT_FALSE(own.waiting_for());
  frames(500, &second);
  EXPECT_TRUE(own.is_present(1) && !own.is_present(2));
  frames(200);
  EXPECT_TRUE(second.guest->status() == Status::Playing && second.guest->local() == 2);

  // Its process hangs, and is started again.
  Process& again = join({.key = own.key(), .name = "Bo"});
  again.tap();
  frames(240, &second);
  EXPECT_EQ(again.guest->local(), 2);
  EXPECT_THAT(processes.front().shots, ElementsAre(0, 0, 1, 0));
  EXPECT_EQ(again.shots, processes.front().shots);
}

TEST_F(Hosting, AStrangersDatagramsDoNotEndTheGame) {
  const enet::Host& own = host({});
  Process& guest = join({.key = own.key()});
  frames(20);
  ENetAddress target{0, static_cast<enet_uint16>(own.port())};
  enet_address_set_host_ip(&target, "127.0.0.1");
  const std::unique_ptr<ENetHost, void (*)(ENetHost*)> stranger(
      enet_host_create(nullptr, 20, 1, 0, 0), enet_host_destroy);
  for (int i = 0; i < 20; ++i) enet_host_connect(stranger.get(), &target, 1, 0);
  Random random;
  std::size_t largest_heard = 0;
  for (int frame = 0; frame < 60; ++frame) {
    for (ENetEvent event; enet_host_service(stranger.get(), &event, 0) > 0;) {
      if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
      largest_heard = std::max(largest_heard, event.packet->dataLength);
      enet_packet_destroy(event.packet);
    }
    Bytes junk(random.pick(std::array<std::size_t, 4>{3, 38, 200, 5000}));
    for (std::uint8_t& byte : junk) byte = static_cast<std::uint8_t>(random.next());
    const ENetBuffer buffer{junk.data(), junk.size()};
    enet_socket_send(stranger->socket, &target, &buffer, 1);
    junk[0] %= 5;
    if (junk.size() == 38) std::ranges::copy(Bytes{0, 't', 'a', 'k', 't', 1}, junk.begin());
    enet_host_broadcast(
        stranger.get(), 0,
        enet_packet_create(junk.data(), std::min<std::size_t>(junk.size(), 2000),
                           frame < 50 ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE));
    guest.tap();
    frames(1);
  }
  frames(10);
  EXPECT_EQ(largest_heard, 38U) << "it gets a hello, and nothing of the game";
  EXPECT_TRUE(processes.front().shots[1] == 60 && own.stats().frames_waited == 0);
}

TEST_F(Hosting, ABadAddressAndASilentHostAreErrors) {
  for (const char* text :
       {"", "7777", "127.0.0.1", ":7777", "127.0.0.1:", "127.0.0.1:70000", "127.0.0.1:7x"}) {
    EXPECT_TRUE(enet::Host(ctx, {text}).error());
    expect_logged("is not an address and a port");
  }
  host({});
  EXPECT_TRUE(enet::Host(ctx, {" " + address + "\r\n"}).error());
  expect_logged("the port is taken");
  join({.patience = 1});
  frames(70, &processes.front());
  expect_logged("no host answers at 127.0.0.1:");
}

}  // namespace
}  // namespace takt::test
