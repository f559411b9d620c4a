#include <stdexcept>

#include "support/game.hpp"

namespace takt::test {
namespace {

using Loop = Game;

TEST_F(Loop, TicksUntilItGivesFalse) {
  std::vector<std::uint64_t> steps;
  ctx.loops.start("beat", 0.3, [&] {
    steps.push_back(ctx.time.steps());
    return steps.size() < 3;
  });
  ticks(200);
  EXPECT_THAT(steps, ElementsAre(18, 36, 54));
  EXPECT_FALSE(ctx.loops.is_running("beat"));
  EXPECT_EQ(ctx.time.timer_count(), 0U);
}

TEST_F(Loop, TicksAtMostOnceAStepOnItsOwnClock) {
  ctx.loops.start("game", 0.001, [] {});
  ctx.loops.start(
      "real", 0.001, [] {}, Clock::Real);
  frame(3 * step);
  ctx.time.pause();
  frame(1);
  EXPECT_EQ(ctx.loops.stats("game")->ticks, 3U);
  EXPECT_EQ(ctx.loops.stats("real")->ticks, 2U);
}

TEST_F(Loop, StartingItsIdFromItsOwnTickReplacesIt) {
  ctx.time.after("a", 10);  // timers' names are apart
  ctx.loops.start("a", step, [&] {
    ctx.loops.start("a", 0.1, [] {});
    return false;
  });
  ticks(13);
  EXPECT_EQ(ctx.loops.stats("a")->interval, 0.1);
  EXPECT_EQ(ctx.loops.stats("a")->ticks, 2U);
  EXPECT_TRUE(ctx.loops.stop("a"));
  EXPECT_FALSE(ctx.loops.stop("a"));
  EXPECT_TRUE(ctx.time.is_scheduled("a"));
}

TEST_F(Loop, CostsAreWallTimeWithAWeightOfAFifth) {
  double cost = 0.010;
  ctx.loops.start("a", step, [&] { wall += std::exchange(cost, 0.005); });
  ticks(2);
  EXPECT_NEAR(ctx.loops.stats("a")->last_duration, 0.005, 1e-9);
  EXPECT_NEAR(ctx.loops.stats("a")->average_duration, 0.009, 1e-9);
}

TEST_F(Loop, AFailureIsLoggedAndStopsOnlyThatLoop) {
  ctx.loops.start("throws", step, [] { throw std::runtime_error("oops"); });
  ctx.loops.start("fails", step, [] { return TickResult::failure("no map"); });
  ctx.loops.start("fine", step, [] {});
  ticks(3);
  expect_logged("loop \"throws\" stopped: oops");
  expect_logged("loop \"fails\" stopped: no map");
  EXPECT_FALSE(ctx.loops.stats("throws"));
  EXPECT_EQ(ctx.loops.last_error("throws"), "oops");
  EXPECT_EQ(ctx.loops.stats("fine")->ticks, 3U);

  ctx.loops.start("throws", step, [] {});
  EXPECT_EQ(ctx.loops.stats("throws")->last_error, "oops");
  ctx.tick();
  EXPECT_EQ(ctx.loops.last_error("throws"), std::nullopt);
}

TEST_F(Loop, OnlyTheLatestErrorsAreKept) {
  for (std::size_t i = 0; i <= Loops::max_errors; ++i) {
    ctx.loops.start(std::to_string(i), 0, [] { return TickResult::failure("", false); });
  }
  ctx.tick();
  EXPECT_FALSE(ctx.loops.last_error("0"));
  EXPECT_TRUE(ctx.loops.last_error("1"));
}

TEST_F(Loop, AreListedByIdAndEndWithTheirOwnerOrAClear) {
  Owner owner;
  for (const char* id : {"b", "c", "a"})
    ctx.loops.start(
        id, 1, [] {}, *id == 'a' ? Clock::Real : Clock::Game);
  ctx.time.set_owner(ctx.loops.start("d", 1, [] {}), owner);
  owner.release();
  ctx.loops.start("b", -1, [] {});
  expect_logged("loops.start(-1)");
  std::string ids;
  for (const LoopStats& loop : ctx.loops.list()) ids += loop.id;
  EXPECT_EQ(ids, "abc");
  ctx.loops.clear();
  EXPECT_THAT(ctx.loops.list(), IsEmpty());
}

}  // namespace
}  // namespace takt::test
