#include "fuzz.hpp"
#include "state/busy_game.hpp"
#include "state/hashing.hpp"

void takt::fuzz::run(Data data) {
  Bytes bytes(data.begin(), data.end() - std::min<std::ptrdiff_t>(8, std::ssize(data)));
  detail::append_checksum(bytes, 8);

  Context ctx(silent());
  test::BusyGame game(ctx);
  ctx.tick([&] { game.step(); });
  const std::uint64_t before = ctx.hash();
  if (ctx.state.load(bytes)) return require(ctx.hash() == before, "an error changes nothing");

  ctx.events.key_down(Key::A);
  for (int i = 0; i < 3; ++i) ctx.tick([&] { game.step(); });
  ctx.events.focus_lost();
  ctx.input.block();
  ctx.tick();
  Snapshot snapshot;
  if (!ctx.save(snapshot).error()) ctx.restore(snapshot);
}
