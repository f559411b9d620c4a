#include <takt/replay/replay.hpp>

#include "fuzz.hpp"
#include "state/busy_game.hpp"

// A file that is cut off has no checksum at its end, so changes there reach every reader.
void takt::fuzz::run(Data data) {
  const ScratchFile file(text_of(data));
  const auto [summary, error] = replay::inspect(file.path);
  for (const replay::Mode mode : {replay::Mode::Steps, replay::Mode::Frames}) {
    const bool plays_frames = summary.mode == replay::Mode::Frames && !summary.has_supplied_steps;
    if (!error && mode == replay::Mode::Frames && !plays_frames) continue;
    Context ctx(silent());
    const std::uint64_t before = ctx.hash();
    replay::Player player(ctx, file.path, mode);
    require(player.error() == error, "the player and inspect agree");
    if (error)
      return require(ctx.hash() == before && !ctx.has_step_source(), "an error changes nothing");

    test::BusyGame game(ctx);
    const auto step = [&] { game.step(), game.seen += ctx.keep(0U); };
    for (int i = 0; i < 30 && !player.is_finished(); ++i) ctx.advance(0.02, step);
    player.seek(3, step);
    player.take_over();
    ctx.tick(step);
  }
  require(!replay::compare(file.path, file.path).mismatch, "a recording is the same as itself");
}
