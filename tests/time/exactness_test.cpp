#include "support/game.hpp"
#include "time/exact.hpp"

namespace takt::test {
namespace {

using Exactness = Game;

TEST_F(Exactness, ATenthOfASecondIsSixStepsHoweverItIsWrittenAndFromAnyStep) {
  for (int round = 0; round < 50; ++round) {
    for (const Duration tenth : {Duration(0.1), Duration(0.1F), Duration(100ms)}) {
      ctx.time.after("t", tenth);
      ASSERT_EQ(steps_until_fired("t"), 6);
    }
    ctx.tick();
  }
}

TEST_F(Exactness, FiveMinutesAre18000Steps) {
  ctx.time.after("t", 300);
  EXPECT_EQ(steps_until_fired("t"), 18'000);
}

TEST_F(Exactness, WholeStepsTakeThatManyAtEveryRate) {
  for (int rate = min_step_rate; rate <= max_step_rate; ++rate) {
    ctx.time.set_step_rate(rate);
    ctx.tick();
    for (const int count : {1, 3, 7, rate}) {
      const auto steps = static_cast<float>(count);
      for (const Duration length :
           {Duration(1.0 * count / rate), Duration(steps * ctx.time.delta()),
            Duration(steps / static_cast<float>(rate))}) {
        ctx.time.after("t", length);
        ASSERT_EQ(steps_until_fired("t"), count) << rate << " Hz";
        Cooldown cooldown = ctx.time.cooldown(length);
        cooldown.trigger();
        ASSERT_EQ(steps_until([&] { return cooldown.ready(); }), count) << rate << " Hz";
      }
    }
  }
}

TEST_F(Exactness, PeriodsDoNotDriftAtRatesThatDivideNothing) {
  for (const int rate : {61, 144, 239}) {
    ctx.time.set_step_rate(rate);
    ctx.time.every("three", 3.0F / static_cast<float>(rate));
    ctx.time.every("tenth", 0.1F);
    int tenths = 0;
    for (int i = 1; i <= rate * 60; ++i) {
      ctx.tick();
      ASSERT_EQ(ctx.time.fired_count("three"), i % 3 == 0 ? 1 : 0);
      tenths += ctx.time.fired_count("tenth");
      ASSERT_EQ(tenths, i * 10 / rate);
    }
  }
}

TEST_F(Exactness, WholeStepsHoldUnderScale) {
  for (const double scale : {0.1, double{0.7F}, 1.0 / 3, 0.123456, 2.5, double{10.1F}}) {
    ctx.time.set_scale(scale);
    ctx.tick();
    ctx.time.after("t", 3 * ctx.time.delta());
    EXPECT_EQ(steps_until_fired("t"), 3) << scale;
  }
  ctx.time.after("t", 0.7);
  ctx.time.set_scale(0.7F);
  EXPECT_EQ(steps_until_fired("t"), 60);
}

TEST_F(Exactness, ALongDelayIsNotRoundedToAStep) {
  ctx.time.after("t", 100'000.004);
  EXPECT_DOUBLE_EQ(*ctx.time.remaining("t"), 100'000.004);
}

TEST_F(Exactness, SixtyDaysLeaveNoError) {
  constexpr int days = 60 * 24 * 3600;
  ctx.time.after("end", days + 0.1);
  ctx.time.every("daily", 24h);
  ctx.time.set_scale(1000);
  int daily = 0;
  ticks(days * 60 / 1000, [&] { daily += ctx.time.fired_count("daily"); });
  EXPECT_EQ(ctx.time.elapsed(), days);
  EXPECT_EQ(daily, 60);
  ctx.time.set_scale(1);
  EXPECT_EQ(steps_until_fired("end"), 6);
  EXPECT_EQ(ctx.time.delta(), 1.0F / 60);
  ctx.time.after("t", 0.1F);
  EXPECT_EQ(steps_until_fired("t"), 6);
  // The same number of steps at scale 1 is this sum.
  EXPECT_EQ((detail::step_length(60) * (days * 60)).seconds(), days);
}

TEST_F(Exactness, ScalingRoundsUpOnceInTheLastBit) {
  __extension__ using Wide = unsigned __int128;
  Dice dice(1);
  for (int i = 0; i < 2000; ++i) {
    const detail::Ticks length{std::int64_t{dice.below(1 << 30)} << dice.below(16),
                               static_cast<std::uint32_t>(dice.between(0, 0x1p32))};
    const auto scale = static_cast<std::uint32_t>(dice.between(0, 2.52e9));
    const auto wide = [](detail::Ticks t) { return static_cast<Wide>(t.ns) << 32 | t.fraction; };
    const Wide expected = (wide(length) * scale + detail::scale_unit - 1) / detail::scale_unit;
    ASSERT_TRUE(wide(detail::scaled(length, scale, detail::scale_unit)) == expected);
  }
}

TEST_F(Exactness, HugeDurationsCountAsTenYears) {
  ctx.time.after("t", 1e300);
  EXPECT_EQ(ctx.time.remaining("t"), max_duration);
}

}  // namespace
}  // namespace takt::test
