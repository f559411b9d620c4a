// A committed recording, a committed saved game and a run of uneven frames, by their hashes.

#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <takt/replay/replay.hpp>

#include "state/busy_game.hpp"

namespace {

using takt::Context;
using takt::test::BusyGame;

// Each step's hash is checked on the way.
std::uint64_t replayed() {
  Context ctx;
  takt::replay::Player player(ctx, TAKT_SOURCE_DIR "/tests/replay/version_1.takt");
  BusyGame game(ctx);
  const bool plays = player.seek(200, [&] { game.step(); });
  return plays && !player.mismatch() && !player.error() ? ctx.hash() : 0;
}

std::uint64_t loaded() {
  std::ifstream file(TAKT_SOURCE_DIR "/tests/state/version_1.saved", std::ios::binary);
  const takt::Bytes bytes{std::istreambuf_iterator<char>(file), {}};
  Context ctx;
  BusyGame game(ctx);
  takt::Bytes again;
  if (ctx.state.load(bytes) || ctx.state.save(again) || again != bytes) return 0;
  for (int i = 0; i < 2000; ++i) ctx.step({}, [&] { game.step(); });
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
  const std::array hashes{replayed(), loaded(), framed()};
  std::printf("hashes: %016" PRIx64 " %016" PRIx64 " %016" PRIx64 "\n", hashes[0], hashes[1],
              hashes[2]);
  constexpr std::array<std::uint64_t, 3> pinned{0x1bdde9bcf1b9096b, 0x26f5f29b6365107e,
                                                0x93e1208ccd4ca889};
  return hashes == pinned ? 0 : 1;
}
