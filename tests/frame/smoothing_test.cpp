#include "support/display.hpp"
#include "support/game.hpp"

namespace takt::test {
namespace {

TEST(Smoothing, RemovesNoiseAtAnyRefreshRate) {
  for (const double rate : {59.94, 60.0, 75.0, 120.0, 144.0, 165.0}) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
      SCOPED_TRACE(testing::Message() << rate << " Hz, seed " << seed);
      Display display(seed % 2 == 0 ? 0.001 : 0.0003, seed);
      display.run(rate, 10);
      const Display::Result result = display.run(rate, 100);
      EXPECT_LT(result.rms_error, 10);
      EXPECT_LT(result.worst_distance, 0.005);
      if (rate <= 60) {
        EXPECT_LE(result.uneven_frames, rate == 60 ? 1 : 7);
      }
    }
  }
}

TEST(Smoothing, ShowsAHitchInItsOwnFrameAndSettles) {
  for (const double hitch : {2 * step, 5 * step, 0.0271, 0.09}) {
    Display display(0.0005, 1);
    display.run(60, 10);
    EXPECT_LT(std::abs(display.show(hitch)), 0.002) << hitch;
    display.run(60, 1);
    EXPECT_LT(display.run(60, 1).rms_error, 30) << hitch;
  }
}

TEST(Smoothing, FollowsAChangeOfMonitor) {
  Display display(0.0005, 2);
  display.run(60, 10);
  for (const double rate : {144, 120, 60, 75, 30, 165}) {
    EXPECT_LT(display.run(rate, 1).worst_distance, 0.005) << rate;
    EXPECT_LT(display.run(rate, 5).rms_error, 50) << rate;
  }
}

TEST(Smoothing, LeavesVariableRefreshAlone) {
  for (const double spread : {0.001, 0.01}) {
    Display display(0, 3);
    Dice dice(3);
    int changed = 0;
    for (int i = 0; i < 5000; ++i) {
      changed += std::abs(display.show(dice.between(0.01, 0.01 + spread))) > 1e-6 ? 1 : 0;
    }
    EXPECT_LT(changed, 100) << spread;
  }
}

TEST(Smoothing, PassesANoiselessTraceUnchanged) {
  Display display(0, 0);
  Dice dice(4);
  for (int stretch = 0; stretch < 300; ++stretch) {
    const double seconds =
        dice.pick(std::array{step, 1 / 59.94, 1.0 / 30, 1.0 / 144, 0.016, 0.017});
    for (int i = dice.below(60); i >= 0; --i) ASSERT_LT(std::abs(display.show(seconds)), 1e-6);
  }
}

TEST(Smoothing, CanBeSwitchedOffAndNeverTouchesTheRealClock) {
  Context ctx;
  for (int i = 0; i < 600; ++i) ctx.advance(i % 3 == 0 ? 0.016 : 0.017);
  EXPECT_NEAR(ctx.time.real_delta(), step, 1e-5);
  EXPECT_DOUBLE_EQ(ctx.time.real_elapsed(), 10);
  ctx.time.set_smoothing(false);
  ctx.advance(0.02);
  EXPECT_NEAR((static_cast<double>(ctx.time.steps()) + ctx.time.blend()) * step, 10.02, 1e-7);
  ctx.advance(0.016);
  EXPECT_EQ(ctx.time.real_delta(), 0.016F);
}

}  // namespace
}  // namespace takt::test
