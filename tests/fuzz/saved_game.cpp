#include "state/saved_game.hpp"
#include "fuzz.hpp"
#include "state/busy_game.hpp"
#include "state/everything.hpp"

void takt::fuzz::run(Data data) {
  // It gets the checksum of its version, so that changes reach the readers.
  Bytes bytes(data.begin(), data.end() - std::min<std::ptrdiff_t>(8, std::ssize(data)));
  const bool is_old = bytes.size() > 8 && bytes[8] == 1;
  const std::uint64_t checksum =
      is_old ? detail::checksum_of_version_1(bytes) : detail::hash_of(bytes);
  bytes.resize(bytes.size() + 8);
  detail::put_little(&bytes[bytes.size() - 8], checksum);

  Context ctx(silent());
  test::BusyGame game(ctx);
  test::Everything all;
  all.fill(ctx, 1);
  ctx.state.add("all", all);
  ctx.tick([&] { game.step(); });
  const StateTree tree(bytes);
  require(tree.differences(tree, 1).empty(), "a saved game is the same as itself");
  require(!tree.differences(ctx.state.tree(), 50).empty() || !tree.error(),
          "damage is a difference");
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
