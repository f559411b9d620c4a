// Rollback on a simulated network: 40 to 60 ms one way, 5% lost, and a delay of 2.

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <deque>
#include <takt/network/rollback.hpp>
#include <takt/network/test_link.hpp>

#include "table.hpp"

namespace takt::bench {
namespace {

struct Unit {
  float x = 0;
  float y = 0;
  int presses = 0;
  int steps = 0;
  TAKT_FIELDS(x, y, presses, steps)
};

struct Machine {
  Machine(int players, int local, std::size_t bytes) : units(bytes / sizeof(Unit)) {
    for (int i = 0; i < 4; ++i)
      ctx.actions.bind(buttons.emplace_back(ctx.actions.button(std::to_string(i))),
                       key_after(Key::A, i));
    ctx.actions.bind(move, "Pad Left Stick");
    ctx.state.add("units", units);
    game.emplace(ctx, LockstepOptions{players, local, 2});
  }

  // One of four buttons changes five times a second, and a stick circles.
  void play(Random& random, bool has_stick) {
    if (random.chance(5.0 / 60)) {
      const Key key = key_after(Key::A, random.below(4));
      ctx.held(key) ? ctx.events.key_up(key) : ctx.events.key_down(key);
    }
    if (!has_stick) return;
    angle += random.between(0.03F, 0.07F);
    ctx.events.pad_axis(0, PadAxis::LeftX, 0.8F * std::cos(angle));
    ctx.events.pad_axis(0, PadAxis::LeftY, 0.8F * std::sin(angle));
  }
  void step(int players) {
    for (int i = 0; i < players; ++i) {
      const PlayerActions& actions = ctx.actions.player(i);
      Unit& unit = units[static_cast<std::size_t>(i)];
      unit.x += actions.vector(move).x;
      unit.y += actions.vector(move).y;
      for (const Action button : buttons) unit.presses += actions.held(button) ? 1 : 0;
      ++unit.steps;
    }
  }

  Context ctx;
  std::vector<Action> buttons;
  Action move = ctx.actions.stick("move");
  std::vector<Unit> units;
  std::optional<Rollback> game;
  float angle = 0;
};

void add_rows(const Table& table, int players, std::size_t kilobytes, bool has_stick) {
  const std::string title = fmt::format("Rollback of {}, {} KB, {}: ", players, kilobytes,
                                        has_stick ? "stick" : "buttons");
  if (!table.wants(title)) return;
  constexpr int settling = 600;
  constexpr int frames = 18'000;
  constexpr double seeds = 3;
  double bytes = 0;
  double reruns = 0;
  double waits = 0;
  std::chrono::duration<double, std::micro> spent{};
  for (std::uint64_t seed = 1; static_cast<double>(seed) <= seeds; ++seed) {
    std::deque<Machine> machines;
    for (int i = 0; i < players; ++i) machines.emplace_back(players, i, kilobytes << 10);
    TestLink link({0.04, 0.02, 0.05, seed});
    Random random(seed);
    for (int frame = -settling; frame < frames; ++frame) {
      for (Machine& own : machines) {
        const NetworkStats before = own.game->stats();
        const double now = frame / 60.0 + 0.004 * own.game->local();
        const auto start = std::chrono::steady_clock::now();
        keep(link.deliver(*own.game, now).has_value());
        own.play(random, has_stick);
        own.ctx.advance(1.0 / 60, [&] { own.step(players); });
        link.send(*own.game, now);
        if (frame < 0) continue;
        spent += std::chrono::steady_clock::now() - start;
        const NetworkStats after = own.game->stats();
        const auto other = static_cast<std::size_t>((own.game->local() + 1) % players);
        bytes += static_cast<double>(28 + after.links[other].bytes_sent -
                                     before.links[other].bytes_sent);
        reruns += static_cast<double>(after.steps_run_again - before.steps_run_again);
        waits += static_cast<double>(after.frames_waited - before.frames_waited);
      }
    }
  }
  const double all_frames = seeds * frames * players;
  Table::print(title + "a frame", "µs", spent.count() / all_frames);
  Table::print("  bytes a second on one link, with UDP's", "B", 60 * bytes / all_frames);
  Table::print("  steps run again a second", "", 60 * reruns / all_frames);
  Table::print("  frames that waited", "", waits);
}

}  // namespace

void add_network_rows(const Table& table) {
  for (const bool has_stick : {false, true}) {
    add_rows(table, 2, 4, has_stick);
    add_rows(table, 2, 256, has_stick);
    add_rows(table, 4, 4, has_stick);
  }
}

}  // namespace takt::bench
