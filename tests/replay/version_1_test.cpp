// Recordings that the first release wrote. Each `seen` is what that release's game ended with.

#include "replay/recording.hpp"
#include "state/busy_game.hpp"

namespace takt::test {
namespace {

struct OldFile {
  const char* name;
  std::uint64_t steps;
  std::uint64_t seen;
};

constexpr std::array<OldFile, 3> old_files{{
    {"version_1.takt", 200, 17998985462505012478U},
    {"version_1_menus.takt", 616, 260304503699496754U},     // a pause, a rebind and a block
    {"version_1_network.takt", 200, 2060888249273763902U},  // as the second of two players
}};

fs::path path_of(const OldFile& old) {
  return fs::path(TAKT_SOURCE_DIR) / "tests/replay" / old.name;
}

using Version1 = Recording;

TEST_F(Version1, PlaysTheSameGameAndSaysThatItsHashesAreNotChecked) {
  for (const OldFile& old : old_files) {
    SCOPED_TRACE(old.name);
    Context own(options());
    replay::Player player(own, path_of(old));
    BusyGame game(own);
    EXPECT_TRUE(player.seek(old.steps + 1, [&] { game.step(); }));
    EXPECT_TRUE(own.time.steps() == old.steps && player.summary().is_whole);
    EXPECT_EQ(game.seen, old.seen);
    EXPECT_TRUE(player.summary().why_unchecked && !player.mismatch());
    EXPECT_EQ(own.actions.prompt(own.actions.find("jump")), "Space");
  }
}

TEST_F(Version1, RecordedAgainIsChecked) {
  for (const OldFile& old : old_files) {
    SCOPED_TRACE(old.name);
    fs::remove(file);
    {
      Context own(options());
      const replay::Player player(own, path_of(old));
      const replay::Recorder recorder(own, file);
      BusyGame game(own);
      while (!player.is_finished()) own.advance(0.1, [&] { game.step(); });
    }
    const replay::Comparison comparison = replay::compare(path_of(old), file);
    EXPECT_FALSE(comparison.has_compared_hashes || comparison.mismatch);
    for (const bool has_fault : {false, true}) {
      Context own(options());
      replay::Player player(own, file);
      BusyGame game(own);
      player.seek(old.steps, [&] { game.step(), game.seen += has_fault ? 1 : 0; });
      EXPECT_TRUE(!player.summary().why_unchecked && player.mismatch().has_value() == has_fault);
      EXPECT_EQ(game.seen == old.seen, !has_fault);
    }
  }
}

TEST_F(Version1, CanBeTakenOverWhereItWasBlocked) {
  replay::Player player(ctx, path_of(old_files[1]));
  BusyGame game(ctx);
  while (!ctx.input.is_blocked() && !player.is_finished()) ctx.tick([&] { game.step(); });
  ASSERT_TRUE(ctx.input.is_blocked());
  player.take_over();
  tap(Key::Space);
  in_both_views([&] { EXPECT_TRUE(ctx.pressed(Key::Space)); });
}

}  // namespace
}  // namespace takt::test
