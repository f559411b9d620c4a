#include "actions/action_game.hpp"

namespace takt::test {
namespace {

class Touches : public ActionGame {
 protected:
  /// The gestures that are pressed in the next step.
  std::string gestures() {
    std::string names;
    ctx.tick([&] {
      for (int i = 0; i < touch_count; ++i)
        names += ctx.pressed(static_cast<Touch>(i)) ? to_string(Button(static_cast<Touch>(i))) : "";
    });
    return names;
  }
  std::string stroke(Vec2 way, int steps) {
    events.finger_down(7, {100, 100}), events.finger_move(7, Vec2{100, 100} + way);
    ticks(steps);
    events.finger_up(7);
    return gestures();
  }
};

TEST_F(Touches, FingersKeepTheirIdsAndAreNoClicks) {
  events.finger_down(900, {10, 20}), events.finger_down(-5, {50, 60});
  ctx.tick();
  events.finger_up(900), events.finger_move(-5, {53, 64});
  in_both_views([&] {
    const std::span<const Finger> fingers = ctx.input.fingers();
    ASSERT_EQ(fingers.size(), 2U);
    EXPECT_TRUE(fingers[0].released && fingers[0].id == 0 && fingers[1].id == 1);
    EXPECT_EQ(fingers[1].motion, (Vec2{3, 4}));
    EXPECT_EQ(fingers[1].start, (Vec2{50, 60}));
    EXPECT_FALSE(ctx.input.released(MouseButton::Left) || ctx.pressed(Touch::Tap));
  });
  EXPECT_EQ(ctx.input.last_device(), Device::Touch);
  events.focus_lost();
  in_both_views(
      [&] { EXPECT_TRUE(ctx.input.fingers().size() == 1 && ctx.input.fingers()[0].cancelled); });
}

TEST_F(Touches, AStrokeIsATapASwipeOrNothing) {
  EXPECT_EQ(stroke({3, 3}, 5), "Touch Tap");
  EXPECT_EQ(stroke({0, -80}, 5), "Touch Swipe Up");
  EXPECT_EQ(stroke({-80, 20}, 0), "Touch Swipe Left");
  EXPECT_EQ(stroke({30, 0}, 5), "");
  EXPECT_EQ(stroke({80, 0}, 60), "");
  events.finger_down(1, {}), events.finger_cancelled(1);
  EXPECT_EQ(gestures(), "");
}

TEST_F(Touches, ALongPressIsHeldUntilTheFingerLifts) {
  const Action inspect = bound(actions.button("inspect"), {"Touch Long Press"});
  events.finger_down(1, {40, 50});
  EXPECT_NEAR(steps_until([&] { return actions.pressed(inspect); }, 100), 31, 1);
  EXPECT_EQ(ctx.input.touch_position(), (Vec2{40, 50}));
  EXPECT_EQ(actions.prompt(inspect), "Long Press");
  events.finger_up(1);
  EXPECT_EQ(next(inspect), "R");
  EXPECT_FALSE(ctx.pressed(Touch::Tap));
}

TEST_F(Touches, APinchCountsDoublings) {
  const Action zoom = bound(actions.axis("zoom"), {"Touch Pinch"});
  events.finger_down(1, {0, 0}), events.finger_down(2, {100, 0});
  for (int x = 101; x <= 400; ++x) events.finger_move(2, {static_cast<float>(x), 0});
  in_both_views([&] {
    EXPECT_NEAR(ctx.input.pinch(), 2, 0.01);
    EXPECT_NEAR(actions.value(zoom), 2, 0.01);
  });
}

TEST_F(Touches, RegionsBindLikeAPad) {
  const Action move = bound(actions.stick("move"), {"Pad Left Stick"});
  const Action jump = bound(actions.button("jump"), {"Pad South"});
  events.set_touch_regions(
      std::array{TouchRegion{.corner = {}, .size = {200, 200}, .stick = TouchRegion::Stick::Left},
                 TouchRegion{.corner = {300, 0}, .size = {50, 50}}});
  events.finger_down(1, {100, 190}), events.finger_move(1, {100, -300});
  events.finger_down(2, {310, 10}), events.finger_down(3, {320, 10}), events.finger_up(2);
  EXPECT_EQ(next(move, jump), "PH,PH");
  EXPECT_EQ(actions.vector(move), (Vec2{0, 1}));
  EXPECT_TRUE(ctx.input.fingers().empty() && ctx.input.last_device() == Device::Touch);
  events.finger_up(1), events.finger_cancelled(3);
  EXPECT_EQ(next(move, jump), "R,C");
  EXPECT_FALSE(ctx.pressed(Touch::Tap));
}

}  // namespace
}  // namespace takt::test
