#include "support/game.hpp"

namespace takt::test {
namespace {

using Frames = Game;

TEST_F(Frames, StepsAreFixedWhateverTheFrameRate) {
  for (const int fps : {24, 30, 50, 60, 75, 144, 165, 240, 1000}) {
    Context game;
    for (int i = 1; i <= fps * 5; ++i) {
      game.advance(1.0F / static_cast<float>(fps),
                   [&] { ASSERT_EQ(game.time.delta(), 1.0F / 60); });
      ASSERT_EQ(game.time.steps(), static_cast<std::uint64_t>(i * 60 / fps)) << fps;
    }
    EXPECT_EQ(game.time.frames(), static_cast<std::uint64_t>(fps * 5));
    EXPECT_NEAR(game.time.elapsed(), 5, 1e-12);
    EXPECT_NEAR(game.time.real_elapsed(), 5, 1e-6);
    EXPECT_NEAR(game.time.fps(), fps, 0.01);
  }
}

TEST_F(Frames, FpsIsSmoothed) {
  for (int i = 0; i < 120; ++i) frame(step);
  frame(2 * step);
  EXPECT_GT(ctx.time.fps(), 55);
  EXPECT_LT(ctx.time.fps(), 60);
}

TEST_F(Frames, AStallCoversMaxDeltaAndIsNeverOwed) {
  frame(0.016);
  EXPECT_EQ(frame(5), 6);
  EXPECT_FLOAT_EQ(ctx.time.real_delta(), 0.1F);
  EXPECT_DOUBLE_EQ(ctx.time.real_elapsed(), 5.016);
  for (int i = 0; i < 10; ++i) EXPECT_EQ(frame(step), 1);
  ctx.time.set_fast_forward(4);
  EXPECT_EQ(frame(5), 24);
  ctx.time.set_fast_forward(1);
  ctx.time.set_step_rate(10);
  frame(0.08);
  ctx.time.set_step_rate(240);
  EXPECT_EQ(frame(5), 24);
}

TEST_F(Frames, SlowStepsSlowTheGameAndBuildNoBacklog) {
  ctx.advance();
  wall += step;
  for (int i = 0; i < 50; ++i) {
    const std::uint64_t before = ctx.time.steps();
    ctx.advance([&] { wall += 2 * step; });
    ASSERT_LE(ctx.time.steps() - before, 6U);
  }
  EXPECT_NEAR(ctx.time.achieved_speed(), 0.5, 0.05);
  ctx.advance();
  const std::uint64_t before = ctx.time.steps();
  wall += step;
  ctx.advance();
  EXPECT_EQ(ctx.time.steps() - before, 1U);
}

TEST_F(Frames, TheFirstCoversNoLoadingTime) {
  wall += 30;
  ctx.advance();
  EXPECT_EQ(ctx.time.steps(), 0U);
  wall += 0.05;
  ctx.advance();
  EXPECT_EQ(ctx.time.steps(), 3U);
}

TEST_F(Frames, SuppliedTimeReadsNoClock) {
  Context game({.wall_clock = [] { return ADD_FAILURE(), 0.0; }});
  game.time.set_fast_forward(8);
  game.events.key_down(Key::A);
  game.advance(0.05);
  game.tick();
  EXPECT_EQ(game.time.steps(), 25U);
}

TEST_F(Frames, BlendIsHowFarTheNextStepHasCome) {
  frame(1.25 * step);
  EXPECT_FLOAT_EQ(ctx.time.blend(), 0.25F);
  frame(0.5 * step);
  EXPECT_FLOAT_EQ(ctx.time.blend(), 0.75F);
  ctx.tick();
  EXPECT_EQ(ctx.time.blend(), 1);
}

TEST_F(Frames, OutsideAStepDeltaIsHowFarThePictureMoved) {
  ctx.time.set_scale(0.5);
  for (const double seconds : {0.005, 0.03, 0.002, 0.05}) {
    frame(seconds);
    EXPECT_NEAR(ctx.time.delta(), seconds / 2, 1e-8);
    EXPECT_NEAR(ctx.time.real_delta(), seconds, 1e-8);
  }
  ctx.tick();
  EXPECT_EQ(ctx.time.delta(), 0.5F / 60);
}

TEST_F(Frames, DrawnTimeNeverRunsBackwards) {
  Dice dice(5);
  Interpolated<double> time;
  const auto step_function = [&] {
    time.set(ctx.time.elapsed());
    if (dice.one_in(50)) ctx.time.set_step_rate(10 + dice.below(231));
    if (dice.one_in(80)) ctx.time.pause();
    if (dice.one_in(80)) ctx.time.set_fast_forward(dice.between(0, 3));
  };
  double drawn = 0;
  for (int i = 0; i < 20'000; ++i) {
    if (dice.one_in(30)) ctx.time.set_step_rate(10 + dice.below(231));
    if (dice.one_in(30)) ctx.time.set_scale(dice.below(4));
    if (dice.one_in(60)) ctx.time.hit_stop(0.05);
    if (dice.one_in(20)) ctx.time.set_manual_stepping(dice.one_in(8));
    if (dice.one_in(8)) dice.one_in(8) ? ctx.time.pause() : ctx.time.resume();
    dice.one_in(30) ? ctx.tick(step_function) : ctx.advance(dice.between(0, 0.02), step_function);
    ASSERT_GE(time.at(ctx.time.blend()), drawn) << i;
    ASSERT_GE(ctx.time.delta(), 0);
    ASSERT_LE(ctx.time.blend(), 1);
    drawn = time.at(ctx.time.blend());
  }
}

TEST_F(Frames, WhilePausedFramesGoOnAndNoStepRuns) {
  frame(1.5 * step);
  ctx.time.pause();
  EXPECT_EQ(frame(0.05), 0);
  EXPECT_EQ(ctx.time.delta(), 0);
  EXPECT_FLOAT_EQ(ctx.time.real_delta(), 0.05F);
  EXPECT_EQ(ctx.time.blend(), 1);
  ctx.tick([] { ADD_FAILURE(); });
  EXPECT_EQ(ctx.time.frames(), 3U);
  ctx.time.resume();
  EXPECT_EQ(frame(step), 1);
}

TEST_F(Frames, PausingInAStepStopsTheFramesOtherSteps) {
  ctx.advance(3 * step, [&] { ctx.time.pause(); });
  EXPECT_EQ(ctx.time.steps(), 1U);
  ctx.time.resume();
  EXPECT_EQ(frame(step), 1);
}

TEST_F(Frames, UnderManualSteppingOnlyTickSteps) {
  ctx.time.set_manual_stepping(true);
  tap(Key::Space);
  EXPECT_EQ(frame(0.05), 0);
  EXPECT_EQ(ctx.time.blend(), 1);
  EXPECT_EQ(steps_until([&] { return ctx.pressed(Key::Space); }), 1);
  ctx.time.set_manual_stepping(false);
  EXPECT_EQ(frame(step), 1);
}

TEST_F(Frames, TheStepRateCanChangeInAStep) {
  ctx.advance(0.05, [&] { ctx.time.set_step_rate(120); });
  EXPECT_EQ(ctx.time.steps(), 5U);
  EXPECT_NEAR(ctx.time.elapsed(), 0.05, 1e-12);
  EXPECT_EQ(ctx.time.fixed_delta(), 1.0F / 120);
}

TEST_F(Frames, FastForwardTakesMoreStepsOfTheUsualLength) {
  ctx.time.set_fast_forward(2.5);
  for (int i = 0; i < 60; ++i) {
    ctx.advance(step, [&] {
      EXPECT_EQ(ctx.time.delta(), 1.0F / 60);
      EXPECT_FLOAT_EQ(ctx.time.real_delta(), 1.0F / 150);
    });
  }
  EXPECT_EQ(ctx.time.steps(), 150U);
  EXPECT_FLOAT_EQ(ctx.time.real_delta(), 1.0F / 60);
  EXPECT_NEAR(ctx.time.achieved_speed(), 2.5, 1e-6);
}

TEST_F(Frames, EndingFastForwardInAStepActsInThatFrame) {
  ctx.time.set_fast_forward(64);
  ctx.advance(step, [&] { ctx.time.set_fast_forward(1); });
  EXPECT_EQ(ctx.time.steps(), 1U);
}

TEST_F(Frames, AGamePlaysOutTheSameAtAnyFastForward) {
  const auto play = [](double speed) {
    Context game;
    game.time.set_fast_forward(speed);
    game.time.every("hit", 0.7, [&] { game.time.hit_stop(0.08); });
    game.time.every(1.9, [&] { game.time.slow_motion(0.3, 0.5, 0.2); });
    std::vector<float> places{0};
    while (places.size() <= 1000) {
      game.advance(1 / 59.94, [&] {
        places.push_back(places.back() + game.time.delta() + (game.time.fired("hit") ? 1.0F : 0));
      });
    }
    places.resize(1000);
    return places;
  };
  EXPECT_EQ(play(2.5), play(1));
  EXPECT_EQ(play(64), play(1));
}

TEST_F(Frames, FastForwardStopsAtTheBudgetAndDelaysNoEvent) {
  ctx.time.set_fast_forward(64);
  ctx.advance();
  for (int i = 0; i < 60; ++i) {
    const double start = wall;
    wall += i == 0 ? step : 0;
    ctx.events.key_down(Key::A, ctx.events.now());
    ctx.events.key_up(Key::A, ctx.events.now());
    int steps = 0;
    int presses = 0;
    ctx.advance([&] {
      wall += 0.0025;
      ++steps;
      presses += ctx.input.press_count(Key::A);
    });
    ASSERT_EQ(steps, 5);
    ASSERT_EQ(presses, 1);
    wall = start + (i == 0 ? 2 : 1) * step;
  }
  EXPECT_NEAR(ctx.time.achieved_speed(), 5, 0.01);
}

TEST_F(Frames, StatisticsHaveTheAverageTheSlowestHundredthAndTheDroppedTime) {
  ctx.time.set_smoothing(false);
  frame(5);
  for (int i = 0; i < 1000; ++i) frame(i % 100 == 0 ? 0.05 : 0.01);
  const FrameStats stats = ctx.time.frame_stats();
  EXPECT_EQ(stats.frames, 1000U);
  EXPECT_NEAR(stats.average_fps, 1000 / 10.4, 1e-3);
  EXPECT_NEAR(stats.one_percent_low_fps, 20, 1e-3);
  EXPECT_NEAR(stats.dropped_seconds, 4.9, 1e-6);
  EXPECT_EQ(ctx.time.frame_history().front().steps, 3);
}

}  // namespace
}  // namespace takt::test
