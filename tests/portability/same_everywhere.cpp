// Committed recordings, committed saved games, random numbers and a run of uneven frames, by their
// hashes.

#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <takt/replay/replay.hpp>
#include <takt/state/files.hpp>

#include "state/busy_game.hpp"
#include "state/everything.hpp"

namespace {

using takt::Context;
using takt::test::BusyGame;

// Each step's hash is checked on the way, if the version allows.
std::uint64_t replayed(const std::string& version) {
  Context ctx;
  takt::replay::Player player(ctx, TAKT_SOURCE_DIR "/tests/replay/version_" + version + ".takt");
  BusyGame game(ctx);
  const bool plays = player.seek(200, [&] { game.step(); });
  return plays && !player.mismatch() && !player.error() ? ctx.hash() : 0;
}

std::uint64_t loaded(const std::string& version) {
  std::ifstream file(TAKT_SOURCE_DIR "/tests/state/version_" + version + ".saved",
                     std::ios::binary);
  const takt::Bytes bytes{std::istreambuf_iterator<char>(file), {}};
  Context ctx;
  BusyGame game(ctx);
  ctx.state.set_version(3);
  takt::Bytes again;
  if (ctx.state.load(bytes) || ctx.state.save(again) || (version == "2" && again != bytes))
    return 0;
  for (int i = 0; i < 2000; ++i) ctx.step({}, [&] { game.step(); });
  return ctx.hash();
}

// Its unordered containers and random engines were saved under GCC's library.
std::uint64_t loaded_types() {
  Context ctx;
  takt::test::Everything all;
  ctx.actions.button("jump");
  ctx.state.add("all", all);
  if (takt::load_game(ctx, TAKT_SOURCE_DIR "/tests/state/version_2_types.saved")) return 0;
  all.twister.discard(2000);
  return ctx.hash();
}

std::uint64_t random_draws() {
  Context ctx;
  takt::Random random(42);
  std::vector<double> all;
  ctx.state.add("all", all);
  for (int i = 1; i < 1000; ++i) {
    // Braces are evaluated in order.
    all.insert(all.end(),
               {1.0 * random.below(i), 1.0 * random.between(-i, 9), random.fraction(),
                random.between(-0.1, 7.0), random.between(1.F, 3.3F), 1.0 * random.chance(0.3)});
    all.push_back(double{random.pick(all)});
  }
  random.shuffle(all);
  return ctx.hash();
}

// A replay of frames needs the smoothing to come out the same too.
std::uint64_t framed() {
  Context ctx;
  BusyGame game(ctx);
  takt::test::Dice dice(1);
  std::vector<float> drawn;
  ctx.state.add("drawn", drawn);
  double noise = 0;
  for (int i = 0; i < 3000; ++i) {
    if (i % 5 == 0) BusyGame::play(ctx, dice);
    const double before = std::exchange(noise, dice.between(0, 0.001));
    ctx.advance(1 / 144.0 + noise - before, [&] { game.step(); });
    drawn.insert(drawn.end(), {ctx.time.blend(), ctx.time.delta()});
  }
  return ctx.hash();
}

}  // namespace

int main() {
  const std::array hashes{replayed("1"),  replayed("2"),  loaded("1"), loaded("2"),
                          loaded_types(), random_draws(), framed()};
  std::printf("hashes:");
  for (const std::uint64_t hash : hashes) std::printf(" %016" PRIx64, hash);
  std::printf("\n");
  constexpr std::array<std::uint64_t, 7> pinned{
      0x35609ca3531b91da, 0x9ca1424b5a0ea0d3, 0x0fd595caeeabbf17, 0x2ad7ed25e1ba9cce,
      0xf996829319e55f86, 0x7afb66abdf910af6, 0x575e72f626ffefcb};
  return hashes == pinned ? 0 : 1;
}
