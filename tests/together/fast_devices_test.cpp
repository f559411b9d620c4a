// A step's input is bounded by what the player meant, and not by how often a device reports.

#include <numbers>

#include "replay/recording.hpp"
#include "together/shooter.hpp"

namespace takt::test {
namespace {

class FastDevices : public Recording {
 protected:
  Context other{options()};
};

TEST_F(FastDevices, APadThatCirclesItsStickLeavesANetworkGameAtFullSpeed) {
  for (const int rate : {1000, 8000}) {
    Context own(options());
    Context others(options());
    Shooter mine(own);
    Shooter theirs(others);
    Match match(mine, theirs, 0.066, 4);
    for (int frame = 0, report = 0; frame < 600; ++frame) {
      for (; report < (frame + 1) * rate / 60; ++report) {
        const double angle = 4 * std::numbers::pi * report / rate;
        own.events.pad_axis(0, PadAxis::LeftX, static_cast<float>(std::cos(angle)));
        own.events.pad_axis(0, PadAxis::LeftY, static_cast<float>(std::sin(angle)));
      }
      if (frame % 5 == 0) own.events.pad_down(0, PadButton::South);
      if (frame % 5 == 2) own.events.pad_up(0, PadButton::South);
      match.frames(1);
    }
    EXPECT_GE(others.time.steps(), 595U) << rate;
    match.frames(5);
    EXPECT_EQ(theirs.shots[1], 120) << rate;
  }
}

TEST_F(FastDevices, AMessageInEachFrameLeavesANetworkGameAtFullSpeed) {
  Shooter mine(ctx);
  Shooter theirs(other);
  int heard = 0;
  theirs.also = [&] {
    for (const PlacedCommand& each : other.step_input().commands)
      heard += std::holds_alternative<command::Message>(each.command) ? 1 : 0;
  };
  Match match(mine, theirs, 0.2, 8);
  for (int frame = 0; frame < 1440; ++frame) {
    ASSERT_TRUE(match.lockstep(1).post(std::string(24, 'm')));
    match.frames(1, 1.0 / 144);
  }
  EXPECT_GE(other.time.steps(), 590U);
  match.frames(20);
  EXPECT_EQ(heard, 1440);
}

// An hour is sixty of this minute.
TEST_F(FastDevices, AnHourOfAMouseIsRecordedInUnderThreeMegabytes) {
  Vec2 sum;
  {
    const replay::Recorder recorder(ctx, file);
    Shooter game(ctx);
    Dice dice(1);
    Vec2 position{900, 500};
    for (int frame = 0, report = 0; frame < 3600; ++frame) {
      for (; report < (frame + 1) * 1000 / 60; ++report) {
        const Vec2 motion{static_cast<float>(dice.below(9) - 4),
                          static_cast<float>(dice.below(9) - 4)};
        ctx.events.mouse_move(position += motion, motion);
        sum += Vec2{motion.x, -motion.y};
      }
      game.frame();
    }
    EXPECT_EQ(game.places[0], sum);
  }
  EXPECT_LT(60 * fs::file_size(file), 3'000'000U);
  const replay::Player player(other, file);
  Shooter again(other);
  while (!player.is_finished()) again.frame();
  EXPECT_TRUE(again.places[0] == sum && !player.mismatch());
}

}  // namespace
}  // namespace takt::test
