// Recordings that start in mid-game, or go on through a restore, a load or a reset.

#include <takt/state/files.hpp>

#include "replay/recording.hpp"
#include "state/busy_game.hpp"

namespace takt::test {
namespace {

using Jumps = Recording;

TEST_F(Jumps, ARecordingFromAnyStepAndThroughAnyJumpsReplaysAndSeeks) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    fs::remove(file);
    std::vector<std::uint64_t> hashes{0};
    Dice dice(seed);
    {
      Context live(options());
      BusyGame game(live);
      live.actions.configure_context("menu", {.consume = Consume::Everything, .ui = true});
      std::optional<replay::Recorder> recorder;
      Snapshot snapshot;
      Bytes saved;
      for (int frame = 0, start = 1 + dice.below(60); hashes.size() < 200; ++frame) {
        BusyGame::play(live, dice);
        const Action jump = live.actions.find("jump");
        if (dice.one_in(15)) live.actions.override_settings(jump, {.toggle = dice.one_in(2)});
        if (dice.one_in(15)) dice.one_in(2) ? live.actions.push("car") : live.actions.pop("car");
        if (dice.one_in(15)) dice.one_in(3) ? live.actions.push("menu") : live.actions.pop("menu");
        if (dice.one_in(20)) live.input.is_blocked() ? live.input.unblock() : live.input.block();
        if (frame % 30 == 0) {
          ASSERT_FALSE(live.save(snapshot).error() || live.state.save(saved));
        }
        if (dice.one_in(20))
          dice.one_in(2) ? void(live.restore(snapshot)) : void(live.state.load(saved));
        if (dice.one_in(99)) live.reset(), game.seen = seed;
        if (frame == start) recorder.emplace(live, file);
        BusyGame::play(live, dice);
        live.tick([&] {
          game.step();
          if (recorder) hashes.push_back(live.hash());
        });
      }
    }
    Context viewer(options());
    BusyGame game(viewer);
    for (std::uint64_t i = 0; i < seed % 3; ++i) viewer.tick([&] { game.step(); });
    replay::Player player(viewer, file);
    ASSERT_TRUE(player.summary().starts_after && player.summary().is_whole);
    while (!player.is_finished()) viewer.advance(0.03, [&] { game.step(); });
    ASSERT_EQ(player.error(), std::nullopt);
    ASSERT_FALSE(player.mismatch()) << player.mismatch()->step << player.mismatch()->what;
    for (int i = 0; i < 8; ++i) {
      const auto number = static_cast<std::size_t>(1 + dice.below(199));
      ASSERT_TRUE(player.seek(number, [&] { game.step(); }));
      ASSERT_EQ(viewer.hash(), hashes[number]) << number;
    }
  }
}

TEST_F(Jumps, AStateThatCannotTravelIsRefusedByName) {
  ticks(1);
  EXPECT_TRUE(replay::Recorder(ctx, file, {}, replay::Mode::Frames).error());
  expect_logged("with frames starts before the first step");
  ctx.time.after(9, [] {});
  EXPECT_TRUE(replay::Recorder(ctx, file).error());
  expect_logged("has a callback and no name");
  EXPECT_FALSE(fs::exists(file));

  ctx.reset();
  ctx.time.after(9, [] {});
  const replay::Recorder recorder(ctx, file);  // from step 0, which needs no state
  Snapshot snapshot;
  ctx.save(snapshot);
  ticks(3);
  ctx.restore(snapshot);
  ticks(1);
  expect_logged("has a callback and no name");
  EXPECT_EQ(replay::inspect(file).summary.steps, 3U);
}

TEST_F(Jumps, TheGameMayJumpInAReplayOnlyWhereItOnceDid) {
  const auto play = [](Context& game, std::uint64_t restores_after) {
    Snapshot snapshot;
    game.save(snapshot);
    for (std::uint64_t i = 1; i <= 6; ++i) {
      game.tick();
      if (i == restores_after) game.restore(snapshot);
    }
  };
  {
    const replay::Recorder recorder(ctx, file, {}, replay::Mode::Frames);
    play(ctx, 4);
  }
  for (const auto& [mode, after] : {std::pair(replay::Mode::Steps, 4U),
                                    {replay::Mode::Steps, 0},
                                    {replay::Mode::Steps, 2},
                                    {replay::Mode::Frames, 4}}) {
    Context viewer(options());
    const replay::Player player(viewer, file, mode);
    play(viewer, after);
    EXPECT_EQ(player.error().has_value(), after == 2);
    EXPECT_TRUE(after == 2 || (viewer.time.steps() == 2 && !player.mismatch()));
  }
}

TEST_F(Jumps, ASeekBackOverAnOwnersReleaseGivesTheSameGame) {
  for (const bool is_field : {true, false}) {
    fs::remove(file);
    const auto play = [&](Context& game, auto run) {
      int bites = 0;
      Owner owner;
      game.state.add("bites", bites);
      if (is_field) game.state.add("owner", owner);
      game.time.set_owner(game.time.every(0.25, [&] { ++bites; }), owner);
      run([&] { game.time.steps() == 600 ? owner.release() : void(); });
      return bites;
    };
    Context live(options());
    EXPECT_EQ(40, play(live, [&](auto rules) {
                const replay::Recorder recorder(live, file);
                for (int i = 0; i < 700; ++i) live.tick(rules);
              }));
    Context viewer(options());
    replay::Player player(viewer, file);
    EXPECT_EQ(40, play(viewer, [&](auto rules) {
                for (const unsigned number : {700U, 130U, 700U})
                  EXPECT_TRUE(player.seek(number, rules));
              }));
    EXPECT_FALSE(player.mismatch());
  }
}

TEST_F(Jumps, AnOwnerThatIsNoFieldKeepsItsTimersThroughARecordedRestore) {
  const auto play = [](Context& game, bool restores) {
    Owner level;
    game.time.set_owner(game.time.every(0.05, 1), level);
    Snapshot snapshot;
    game.save(snapshot);
    for (int i = 0; i < 30; ++i) {
      game.tick([&] { game.time.steps() == 12 ? level.release() : void(); });
      if (restores && i == 5) game.restore(snapshot);
    }
  };
  {
    const replay::Recorder recorder(ctx, file);
    play(ctx, true);
  }
  Context viewer(options());
  const replay::Player player(viewer, file);
  play(viewer, false);
  EXPECT_TRUE(player.is_finished() && !player.mismatch());
}

TEST_F(Jumps, WhatAModDoesToTheGameIsInTheRecordingAndSurvivesASeek) {
  const auto set_up = [](Context& game, bool has_mod) {
    game.actions.button("car.horn");
    game.state.add_function("none", [](Archive& /*nothing*/) {});
    if (!has_mod) return;
    game.mods().time.every(0.2, [&game, &time = game.mods().time] {
      time.end_effect(time.hit_stop(9));
      time.hit_stop(0.05);
      time.set_scale(time.scale() == 1 ? 0.5 : 1);
      game.actions.is_active("car") ? game.actions.pop("car") : game.actions.push("car");
      game.actions.inject(game.actions.find("car.horn"), time.scale() == 1 ? 0 : 1);
    });
  };
  {
    const replay::Recorder recorder(ctx, file);
    set_up(ctx, true);
    ticks(90);
    EXPECT_THAT(ctx.time.elapsed(), testing::AllOf(testing::Gt(0.7), testing::Lt(1.2)));
  }
  for (const bool has_mod : {true, false}) {
    Context viewer(options());
    replay::Player player(viewer, file);
    set_up(viewer, has_mod);
    for (const unsigned number : {90U, 10U, 90U}) ASSERT_TRUE(player.seek(number, {}));
    EXPECT_FALSE(player.mismatch());
  }
}

TEST_F(Jumps, AReplayNeitherNeedsNorOverwritesThePlayersSave) {
  const fs::path saved = folder / "quick.saved";
  const auto play = [&](Context& game) {
    int done = 0;
    for (int i = 0; i < 8; ++i) {
      game.tick([&] {
        ++done;
        EXPECT_FALSE(done == 2   ? save_game(game, saved)
                     : done == 5 ? load_game(game, saved)
                                 : std::nullopt);
      });
    }
    EXPECT_EQ(game.time.steps(), 5U);
  };
  {
    const replay::Recorder recorder(ctx, file);
    play(ctx);
  }
  ASSERT_TRUE(fs::remove(saved));
  Context viewer(options());
  const replay::Player player(viewer, file);
  play(viewer);
  EXPECT_FALSE(fs::exists(saved) || player.mismatch());
}

TEST_F(Jumps, AStateLargerThanARecordTravelsInPieces) {
  Bytes world(replay::max_item_size + 99, 7);
  ctx.state.add("world", world);
  ticks(1);
  {
    const replay::Recorder recorder(ctx, file);
    ticks(1);
  }
  world.clear();
  replay::Player player(ctx, file);
  ASSERT_TRUE(player.seek(0, {}));
  EXPECT_TRUE(world.size() == replay::max_item_size + 99 && ctx.time.steps() == 1);
}

}  // namespace
}  // namespace takt::test
