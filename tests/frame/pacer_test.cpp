#include "support/game.hpp"

namespace takt::test {
namespace {

/// A system that wakes late, and on which reading the clock takes time.
class Pacing : public testing::Test, public Pacer::System {
 public:
  std::chrono::nanoseconds now() override {
    spun += 200ns;
    return time += 200ns;
  }
  void sleep_for(std::chrono::nanoseconds length) override {
    time += length + oversleep + std::chrono::microseconds(dice.below(20));
  }

 protected:
  [[nodiscard]] double seconds() const { return std::chrono::duration<double>(time).count(); }
  void wait(int frames) {
    for (int i = 0; i < frames; ++i) pacer.wait();
  }

  std::chrono::nanoseconds time{};
  std::chrono::nanoseconds spun{};
  std::chrono::nanoseconds oversleep = 60us;
  Dice dice{1};
  Pacer pacer{144, *this};
};

TEST_F(Pacing, HoldsTheRateByAbsoluteDeadlines) {
  for (int i = 1; i <= 1440; ++i) {
    pacer.wait();
    ASSERT_GE(seconds(), i / 144.0);
    time += std::chrono::microseconds(dice.below(6000));
  }
  pacer.wait();
  EXPECT_NEAR(seconds(), 1441 / 144.0, 1e-4);
}

TEST_F(Pacing, LearnsHowLateTheSystemWakesAndSpinsOnlyForTheRest) {
  for (const std::chrono::nanoseconds lateness : {60us, 1000us, 20us}) {
    oversleep = lateness;
    wait(1500);
    spun = {};
    int on_time = 0;
    for (int i = 0; i < 200; ++i) {
      pacer.wait();
      on_time += pacer.lateness() < 1e-6 ? 1 : 0;
    }
    EXPECT_GT(on_time, 160) << lateness.count();
    EXPECT_LT(spun / 200, lateness / 4 + 30us) << lateness.count();
  }
}

TEST_F(Pacing, DoesNotRaceToCatchUpAfterAStall) {
  wait(10);
  time += 1s;
  const double stalled = seconds();
  pacer.wait();
  EXPECT_NEAR(seconds(), stalled, 1e-5);
  wait(3);
  EXPECT_NEAR(seconds() - stalled, 3 / 144.0, 1e-4);
}

TEST_F(Pacing, ClampsItsRateAndRefusesABadOne) {
  pacer.set_rate(1e9);
  testing::internal::CaptureStderr();
  pacer.set_rate(-1);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("takt: Pacer rate(-1) refused"));
  EXPECT_EQ(pacer.rate(), Pacer::max_rate);
}

}  // namespace
}  // namespace takt::test
