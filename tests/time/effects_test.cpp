#include <limits>

#include "support/game.hpp"

namespace takt::test {
namespace {

class Speed : public Game {
 protected:
  /// The speeds of the next steps.
  std::vector<float> speeds(int count) {
    std::vector<float> seen;
    ticks(count, [&] { seen.push_back(std::round(ctx.time.delta() * 6000) / 100); });
    return seen;
  }
};

TEST_F(Speed, ScaleChangesTheLengthOfStepsAndNotTheirNumber) {
  ctx.time.set_scale(4);
  EXPECT_EQ(frame(3 * step), 3);
  EXPECT_DOUBLE_EQ(ctx.time.elapsed(), 12 * step);
  ctx.tick([&] {
    EXPECT_FLOAT_EQ(ctx.time.delta(), 4.0F / 60);
    EXPECT_FLOAT_EQ(ctx.time.real_delta(), 1.0F / 60);
    EXPECT_FLOAT_EQ(ctx.time.fixed_delta(), 1.0F / 60);
  });
}

TEST_F(Speed, AtScaleZeroStepsGoOnAndGameTimeStands) {
  ctx.time.set_scale(0);
  ctx.time.set_fast_forward(4);
  ctx.time.slow_motion(0.5, 1);
  EXPECT_EQ(frame(step), 4);
  EXPECT_EQ(ctx.time.elapsed(), 0);
  EXPECT_FALSE(ctx.time.is_paused());
}

TEST_F(Speed, BadValuesAreRefusedAndNamed) {
  ctx.time.set_scale(0.5);
  ctx.time.set_scale(std::numeric_limits<double>::quiet_NaN());
  expect_logged("set_scale(nan)");
  ctx.time.set_scale(-1);
  expect_logged("set_scale(-1)");
  ctx.time.hit_stop(std::numeric_limits<double>::infinity());
  expect_logged("hit_stop(inf)");
  EXPECT_FALSE(ctx.time.slow_motion(0.5, -2s));
  expect_logged("slow_motion(-2)");
  ctx.time.set_fast_forward(-3);
  expect_logged("set_fast_forward(-3)");
  ctx.advance(-0.5);
  expect_logged("advance(-0.5)");
  EXPECT_EQ(ctx.time.frames(), 0U);
  EXPECT_EQ(ctx.time.scale(), 0.5);
  EXPECT_THAT(speeds(1), ElementsAre(0.5));
}

TEST_F(Speed, ValuesWithARangeAreClamped) {
  ctx.time.set_scale(5000);
  EXPECT_EQ(ctx.time.scale(), 1000);
  ctx.time.set_fast_forward(100);
  EXPECT_EQ(ctx.time.fast_forward(), max_fast_forward);
  ctx.time.set_fast_forward(0.5);
  EXPECT_EQ(ctx.time.fast_forward(), 1);
  EXPECT_EQ(ctx.time.step_rate(), default_step_rate);
  ctx.time.set_step_rate(1);
  EXPECT_EQ(ctx.time.step_rate(), min_step_rate);
  EXPECT_EQ(Context({.step_rate = 1000}).time.step_rate(), max_step_rate);
}

TEST_F(Speed, AControlInAStepActsFromTheNextInTheSameFrame) {
  std::vector<float> deltas;
  ctx.advance(3 * step, [&] {
    if (ctx.time.steps() == 1) ctx.time.set_scale(0.5);
    if (ctx.time.steps() == 2) ctx.time.hit_stop(1);
    EXPECT_EQ(ctx.time.is_frozen(), ctx.time.steps() == 3);
    deltas.push_back(ctx.time.delta());
  });
  EXPECT_THAT(deltas, ElementsAre(1.0F / 60, 0.5F / 60, 0));
}

TEST_F(Speed, TheLongestHitStopWins) {
  ctx.time.hit_stop(3 * step);
  ctx.time.hit_stop(step);
  EXPECT_TRUE(ctx.time.is_frozen());
  EXPECT_THAT(speeds(4), ElementsAre(0, 0, 0, 1));
  EXPECT_FALSE(ctx.time.is_frozen());
}

TEST_F(Speed, OverlappingEffectsEachRunTheirTimeAndLeaveTheScale) {
  ctx.time.set_scale(2);
  ctx.time.slow_motion(0.5, 7 * step);
  ctx.time.hit_stop(2 * step);
  EXPECT_THAT(speeds(1), ElementsAre(0));
  ctx.time.hit_stop(2 * step);
  ctx.time.slow_motion(0.25, 4 * step);
  EXPECT_EQ(ctx.time.slow_motion_scale(), 0.25);
  EXPECT_THAT(speeds(8), ElementsAre(0, 0, 0.5, 0.5, 1, 1, 2, 2));
  EXPECT_EQ(ctx.time.scale(), 2);
  EXPECT_EQ(ctx.time.slow_motion_scale(), 1);
}

TEST_F(Speed, SlowMotionEasesOutWithinItsLength) {
  ctx.time.slow_motion(0.2, 6 * step, 4 * step);
  EXPECT_THAT(speeds(7), ElementsAre(0.2F, 0.2F, 0.2F, 0.4F, 0.6F, 0.8F, 1));
}

TEST_F(Speed, EndingASlowMotionLeavesTheOthers) {
  ctx.time.slow_motion(0.5, 1);
  const EffectId slowest = ctx.time.slow_motion(0.1, 1);
  ctx.tick();
  ctx.time.end_effect(slowest);
  ctx.time.end_effect(slowest);
  EXPECT_EQ(ctx.time.slow_motion_scale(), 0.5);
  EXPECT_THAT(speeds(1), ElementsAre(0.5));
}

TEST_F(Speed, EffectsAndWaitingCommandsAreLimited) {
  for (std::size_t i = 0; i < max_effects; ++i) ASSERT_TRUE(ctx.time.hit_stop(step));
  EXPECT_FALSE(ctx.time.slow_motion(0.5, 1));
  expect_logged("max_effects");
  for (std::size_t i = max_effects; i < max_commands; ++i) ctx.time.set_scale(i % 2 == 0 ? 2 : 3);
  ctx.time.set_scale(4);
  expect_logged("max_commands");
  EXPECT_THAT(speeds(2), ElementsAre(0, 3));
}

TEST_F(Speed, EffectsDoNotRunDownWhilePaused) {
  ctx.time.hit_stop(2 * step);
  ctx.time.pause();
  frame(5);
  ctx.time.resume();
  EXPECT_THAT(speeds(3), ElementsAre(0, 0, 1));
}

TEST_F(Speed, TheGameRunsWhenNoReasonToPauseIsLeft) {
  ctx.time.set_scale(0.5);
  ctx.time.pause("menu");
  ctx.time.pause("focus");
  ctx.time.pause("focus");
  ctx.time.resume("focus");
  ctx.time.resume();
  EXPECT_TRUE(ctx.time.is_paused());
  EXPECT_FALSE(ctx.time.is_paused("focus"));
  ctx.time.resume("menu");
  EXPECT_FALSE(ctx.time.is_paused());
  EXPECT_THAT(speeds(1), ElementsAre(0.5));
}

}  // namespace
}  // namespace takt::test
