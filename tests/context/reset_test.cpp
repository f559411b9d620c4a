#include "state/busy_game.hpp"
#include "together/shooter.hpp"

namespace takt::test {
namespace {

using Reset = Game;

TEST_F(Reset, GivesTheSimulationOfANewContext) {
  BusyGame game(ctx);
  Dice dice(1);
  for (int i = 0; i < 200; ++i) BusyGame::play(ctx, dice), ctx.tick([&] { game.step(); });
  ctx.events.focus_lost();
  ctx.events.pad_disconnected(1);
  ctx.tick();
  ctx.state.remove("game");
  ASSERT_EQ(ctx.reset().error(), std::nullopt);
  Context fresh(options());
  const BusyGame same(fresh);
  fresh.state.remove("game");
  EXPECT_TRUE(ctx.time.steps() == 0 && ctx.time.elapsed() == 0);
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(ctx.state.hashes(), fresh.state.hashes()) << i;
    for (Context* each : {&ctx, &fresh})
      each->events.key_down(Key::Space), each->tick([&] { each->time.after(1, 7); });
  }
}

TEST_F(Reset, EndsTheMatchsTimersAndTasksAndLeavesTheFrontend) {
  Shooter game(ctx);
  int rung = 0;
  ctx.time.after(0.1, [&] { rung += 1; });
  ctx.time.after(
      0.1, [&] { rung += 10; }, Clock::Real);
  const auto nap = [&]() -> Task { co_await ctx.tasks.wait(1); };
  ctx.tasks.start("nap", nap());
  ctx.actions.rebind({game.fire}, Key::X);
  ctx.actions.override_settings(game.move, {.invert_x = true});
  ctx.events.key_down(Key::D);
  game.frame();
  ctx.reset();
  game.places = {};
  game.tap(Key::X);
  for (int i = 0; i < 10; ++i) game.frame();
  EXPECT_TRUE(rung == 10 && ctx.tasks.count() == 0 && ctx.time.steps() == 10);
  EXPECT_TRUE(game.shots[0] == 1 && game.places[0] == (Vec2{-10, 0}));
}

TEST_F(Reset, InsideAStepHappensAtItsEnd) {
  ticks(5);
  ctx.tick([&] {
    EXPECT_EQ(ctx.reset().error(), std::nullopt);
    EXPECT_EQ(ctx.time.steps(), 6U);
  });
  ctx.tick([&] { EXPECT_TRUE(ctx.time.steps() == 1 && !ctx.is_rerun()); });
}

TEST_F(Reset, LetsASecondMatchBePlayedAgainstANewMachine) {
  Shooter mine(ctx);
  ctx.actions.rebind({mine.fire}, Key::X);
  for (int round = 0; round < 3; ++round) {
    Context other(options());
    Shooter theirs(other);
    {
      Match match(mine, theirs);
      mine.tap(Key::X);
      match.frames(30);
      EXPECT_THAT(theirs.shots, ElementsAre(0, 1));
      EXPECT_TRUE(ctx.reset().error()) << "it would reset this machine alone";
      expect_logged("network game");
    }
    ASSERT_EQ(ctx.reset().error(), std::nullopt);
    mine.shots = {};
  }
}

}  // namespace
}  // namespace takt::test
