#include <limits>

#include "support/game.hpp"

namespace takt::test {
namespace {

class Helpers : public Game {
 protected:
  int uses(Cooldown& cooldown, int steps) {
    int count = 0;
    ticks(steps, [&] { count += cooldown.try_use() ? 1 : 0; });
    return count;
  }
};

static_assert(std::is_trivially_copyable_v<Timer> && std::is_trivially_copyable_v<Cooldown> &&
              std::is_trivially_copyable_v<Interval> && std::is_trivially_copyable_v<Stamp> &&
              std::is_trivially_copyable_v<DeltaClock>);

TEST_F(Helpers, ATimerPausesResumesRestartsAndIsSet) {
  Timer timer = ctx.time.timer();
  ticks(6);
  EXPECT_EQ(timer.elapsed_ms(), 100);
  EXPECT_TRUE(timer.has_elapsed(0.1F));
  EXPECT_FALSE(timer.has_elapsed(0.11));
  timer.pause();
  ticks(6);
  timer.resume();
  ticks(6);
  timer.resume();
  EXPECT_DOUBLE_EQ(timer.elapsed_secs(), 0.2);
  timer.pause();
  timer.set(5s);
  ticks(6);
  EXPECT_EQ(timer.elapsed_secs(), 5);
  timer.restart();
  ticks(3);
  EXPECT_EQ(timer.elapsed_ms(), 50);
}

TEST_F(Helpers, EachFollowsTheClockThatItIsGiven) {
  const Stamp game = ctx.time.stamp();
  const Stamp steps = ctx.time.stamp(Clock::Step);
  Stamp real(ctx.time.clock(Clock::Real));
  ctx.time.set_scale(0.5);
  ticks(60);
  ctx.time.pause();
  frame(2);
  EXPECT_DOUBLE_EQ(game.elapsed(), 0.5);
  EXPECT_DOUBLE_EQ(steps.elapsed(), 1);
  EXPECT_DOUBLE_EQ(real.elapsed(), 3);
  EXPECT_DOUBLE_EQ(real.elapsed(), 3);
  real.mark();
  EXPECT_EQ(real.elapsed(), 0);
}

TEST_F(Helpers, ACooldownStartsReadyAndARefusedTryDoesNotExtendIt) {
  Cooldown cooldown = ctx.time.cooldown(0.1);
  EXPECT_EQ(cooldown.remaining(), 0);
  EXPECT_TRUE(cooldown.try_use());
  EXPECT_EQ(steps_until([&] { return cooldown.try_use(); }), 6);
  ticks(3);
  EXPECT_NEAR(cooldown.remaining(), 0.05, 1e-12);
  cooldown.trigger();
  EXPECT_NEAR(cooldown.remaining(), 0.1, 1e-12);
  const Cooldown copy = cooldown;
  cooldown.reset();
  EXPECT_TRUE(cooldown.ready());
  EXPECT_FALSE(copy.ready());
}

TEST_F(Helpers, ACooldownCanBePausedAndGivenAnotherLength) {
  Cooldown cooldown = ctx.time.cooldown(1);
  ctx.state.add("cooldown", cooldown);
  cooldown.pause();
  EXPECT_TRUE(cooldown.try_use() && !cooldown.try_use());
  ticks(100);
  cooldown.resume();
  ticks(15);
  cooldown.pause();
  cooldown.set_length(0.5);
  Bytes saved;
  ASSERT_FALSE(ctx.state.save(saved));
  cooldown.reset();
  EXPECT_TRUE(cooldown.ready() && cooldown.is_paused());
  ASSERT_FALSE(ctx.state.load(saved));
  ticks(100);
  EXPECT_NEAR(cooldown.remaining(), 0.25, 1e-9);
  cooldown.resume();
  EXPECT_EQ(steps_until([&] { return cooldown.ready(); }), 15);
  cooldown.set_length(9);
  EXPECT_TRUE(cooldown.try_use());
  ticks(6);
  cooldown.set_length(0.05);
  EXPECT_TRUE(cooldown.ready());
}

TEST_F(Helpers, ACooldownCarriesItsOvershootOnlyIfAsked) {
  Cooldown cooldown = ctx.time.cooldown(0.025);
  EXPECT_EQ(uses(cooldown, 600), 300);
  cooldown.set_carry(true);
  EXPECT_NEAR(uses(cooldown, 600), 400, 1);
  ticks(600);
  EXPECT_TRUE(cooldown.try_use());
  EXPECT_NEAR(cooldown.remaining(), 0.025, 1e-12);
}

TEST_F(Helpers, AnIntervalKeepsItsPhaseAndTicksOnceAfterAGap) {
  Interval interval = ctx.time.interval(1);
  const auto ticked = [&] { return interval.tick(); };
  ticks(210);
  EXPECT_TRUE(interval.tick());
  EXPECT_FALSE(interval.tick());
  EXPECT_EQ(steps_until(ticked), 30);
  ticks(10);
  interval.set_interval(0.5);
  EXPECT_EQ(steps_until(ticked), 20);
  ticks(10);
  interval.reset();
  EXPECT_EQ(steps_until(ticked), 30);
  interval.set_interval(0);
  EXPECT_EQ(interval.interval(), min_period);
  interval.set_interval(-1);
  expect_logged("Interval::set_interval(-1)");
}

TEST_F(Helpers, ADeltaClockClampsEachReading) {
  DeltaClock usual(ctx.time.clock(Clock::Real));
  DeltaClock wide(2s, ctx.time.clock(Clock::Real));
  frame(0.125);
  EXPECT_EQ(usual.delta(), 0.125F);
  EXPECT_EQ(usual.delta(), 0);
  frame(5);
  EXPECT_EQ(usual.delta(), 0.25F);
  EXPECT_EQ(wide.delta(), 2);
}

TEST(WallClockHelpers, NeedNoContext) {
  Cooldown cooldown{24h};
  EXPECT_TRUE(cooldown.try_use());
  EXPECT_FALSE(cooldown.try_use());
  EXPECT_FALSE(Interval(24h).tick());
  Timer timer;
  timer.set(1h);
  EXPECT_TRUE(timer.has_elapsed(1h));
  const Stamp stamp;
  while (stamp.elapsed() == 0) continue;  // ends only if it follows a clock that moves
  EXPECT_GT(timer.elapsed_secs(), 3600);
}

TEST(FormatTime, Truncates) {
  EXPECT_EQ(format_time(90), "1:30");
  EXPECT_EQ(format_time(90.59, true), "1:30.5");
  EXPECT_EQ(format_time(3723.9), "1:02:03");
  EXPECT_EQ(format_time(-5.9), "-0:05");
  EXPECT_EQ(format_time(-0.5), "0:00");
  EXPECT_EQ(format_time(-0.5, true), "-0:00.5");
  EXPECT_EQ(format_time(59.999), "0:59");
  EXPECT_EQ(format_time(0.7F, true), "0:00.7");
  EXPECT_EQ(format_time(0.1 + 0.7, true), "0:00.8");
  EXPECT_EQ(format_time(100h), "100:00:00");
  EXPECT_EQ(format_time(std::numeric_limits<double>::quiet_NaN()), "-:--");
}

TEST(Interpolation, DrawsBetweenTheLastTwoValuesUnlessTeleported) {
  Interpolated<Vec2> place({0, 0});
  place.set({4, 8});
  EXPECT_EQ(place.at(0.25F), (Vec2{1, 2}));
  place.teleport({100, 100});
  EXPECT_EQ(place.at(0), (Vec2{100, 100}));
  Interpolated<unsigned> count(10);
  count.set(6);
  EXPECT_EQ(count.at(0.5F), 8U);
}

}  // namespace
}  // namespace takt::test
