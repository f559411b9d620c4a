// Gyros, joysticks and rumble.

#include "actions/action_game.hpp"
#include "support/motors.hpp"

namespace takt::test {
namespace {

using Controllers = ActionGame;

TEST_F(Controllers, AGyrosDriftIsCalibratedAwayAndItsTurnsAreSummedByStep) {
  const Action aim = bound(actions.stick("aim"), {"Pad Gyro"});
  Dice dice(1);
  const auto turned_in = [&](int steps, float speed) {
    float sum = 0;
    for (int i = 0; i < steps; ++i) {
      for (int report = 0; report < 16; ++report)
        events.pad_gyro(0, {speed + 1.5F + static_cast<float>(dice.between(-0.2, 0.2)), -1},
                        step / 16);
      ctx.tick([&] { sum += actions.vector(aim).x; });
    }
    return sum;
  };
  turned_in(90, 0);
  EXPECT_NEAR(turned_in(600, 0), 0, 0.3);
  EXPECT_NEAR(turned_in(180, 30), 90, 0.3);
  EXPECT_NEAR(ctx.input.gyro_motion(0).x, 0.5, 0.02);
}

TEST_F(Controllers, JoysticksAreBoundByAxisButtonAndHat) {
  const Action steer = bound(actions.axis("steer", {.dead_zone = 0}), {"Joystick 1 Axis 1"});
  const Action gas = bound(actions.axis("gas", {.dead_zone = 0}), {"Joystick 2 Axis 1 Pedal"});
  const Action look = bound(actions.button("look"), {"Joystick Hat 1 Left"});
  events.joystick_connected(0), events.joystick_connected(1);
  EXPECT_EQ(next(steer, gas, look), ",,");
  EXPECT_EQ(actions.value(gas), 0) << "a pedal that has not reported is not half down";
  events.joystick_axis(0, 0, 0), events.joystick_axis(1, 0, -1);
  events.joystick_axis(0, 0, -0.25F), events.joystick_axis(1, 0, 0.5F);
  events.joystick_down(1, joystick_hat(0, Hat::Left));
  in_both_views([&] {
    EXPECT_NEAR(actions.value(steer), -0.25, 0.005);
    EXPECT_NEAR(actions.value(gas), 0.75, 0.005);
    EXPECT_TRUE(actions.pressed(look));
  });
  EXPECT_EQ(ctx.input.last_device(), Device::Joystick);
  events.joystick_disconnected(1);
  EXPECT_EQ(next(gas, look), "C,C");
  EXPECT_EQ(actions.value(gas), 0);
}

TEST_F(Controllers, ListeningPassesOverAnAxisAtRestAndCatchesNewDevices) {
  const auto heard = [&] {
    ctx.tick();
    const std::optional<Chord> chord = actions.heard();
    actions.listen();
    return chord ? to_string(*chord) : "";
  };
  actions.listen();
  events.joystick_axis(0, 2, -1);
  EXPECT_EQ(heard(), "");
  events.joystick_axis(0, 2, 0.6F);
  EXPECT_THAT(heard(), testing::EndsWith("Axis 3 Pedal"));
  events.joystick_down(0, joystick_button(40));
  EXPECT_THAT(heard(), testing::EndsWith("Button 41"));
  events.pad_down(0, PadButton::LeftPaddle2);
  EXPECT_EQ(heard(), "Pad Left Paddle 2");
}

TEST_F(Controllers, AMouseThatTremblesLeavesThePadsPrompts) {
  const Action jump = bound(actions.button("jump"), {"Space", "Pad South"});
  events.pad_down(0, PadButton::South);
  for (const float x : {1.0F, -1.0F, 1.0F}) events.mouse_move({}, {x, 0}), ctx.tick();
  EXPECT_EQ(actions.prompt(jump), "A");
  events.mouse_move({}, {20, 0}), ctx.tick();
  EXPECT_EQ(actions.prompt(jump), "Space");
}

TEST_F(Controllers, APadThatShowsUpTwiceJoinsOnce) {
  events.pad_down(0, PadButton::South), events.pad_down(1, PadButton::South);
  ctx.tick();
  EXPECT_EQ(actions.join_on_press(), 0);
  EXPECT_EQ(actions.join_on_press(), std::nullopt);
  ticks(2);
  events.pad_down(2, PadButton::South);
  ctx.tick();
  EXPECT_EQ(actions.join_on_press(), 1);
}

class Rumbles : public ActionGame {
 protected:
  Rumbles() {
    events.set_pad_driver(pads);
    events.pad_connected(2);
    actions.assign({.pad = 2});
    ctx.tick();
  }
  std::shared_ptr<Pads> pads = std::make_shared<Pads>();
};

TEST_F(Rumbles, OverlapAndEndInTime) {
  ctx.tick([&] {
    actions.rumble({.low = 0.75, .high = 0, .length = 2});
    actions.rumble({.low = 0.5, .high = 0.5, .length = 0.5});
  });
  EXPECT_EQ(pads->motors[2], (Motors{1, 0.5}));
  ticks(40);
  EXPECT_EQ(pads->motors[2], (Motors{0.75, 0}));
  ticks(81);
  EXPECT_EQ(pads->motors[2], Motors{});
}

TEST_F(Rumbles, AStopInAStepEndsWhatCameBeforeIt) {
  ctx.tick([&] {
    actions.rumble({.low = 1});
    actions.stop_rumble();
    actions.rumble({.low = 0.25, .high = 0});
  });
  EXPECT_EQ(pads->motors[2], (Motors{0.25, 0}));
}

TEST_F(Rumbles, StopOnAPauseALossOfFocusAndTheContextsEnd) {
  actions.rumble({.length = 10});
  ctx.time.pause(), frame(step);
  EXPECT_EQ(pads->motors[2], Motors{});
  ctx.time.resume(), frame(step);
  EXPECT_EQ(pads->motors[2], Motors{});
  actions.rumble({.length = 10});
  EXPECT_NE(pads->motors[2], Motors{});
  events.focus_lost(), frame(step);
  EXPECT_EQ(pads->motors[2], Motors{});
  {
    Context other;
    other.events.set_pad_driver(pads);
    other.events.pad_down(0, PadButton::South), other.tick();
    other.actions.rumble({.length = 10});
    EXPECT_NE(pads->motors[0], Motors{});
  }
  EXPECT_EQ(pads->motors[0], Motors{});
}

}  // namespace
}  // namespace takt::test
