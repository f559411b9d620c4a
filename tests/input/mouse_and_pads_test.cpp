#include "support/game.hpp"

namespace takt::test {
namespace {

using Mouse = Game;
using Pads = Game;

TEST_F(Mouse, StepsAndFramesEachTotalAllMotion) {
  float stepped = 0;
  const auto add = [&] { stepped += ctx.input.mouse_motion().x + ctx.input.wheel().y; };
  ctx.events.mouse_move({10, 0}, {10, 0});
  ctx.advance(0.001, add);
  EXPECT_EQ(ctx.input.mouse_motion().x, 10);
  ctx.events.mouse_move({18, 5}, {8, 5});
  ctx.advance(2 * step, add);
  EXPECT_EQ(stepped, 18);
  EXPECT_EQ(ctx.input.mouse_position(), (Vec2{18, 5}));
  ctx.events.wheel({0, 0.5F});
  ctx.advance(2 * step, add);
  EXPECT_EQ(stepped, 18.5);
}

TEST_F(Mouse, AfterAPauseStepsKnowWhereItIsAndGetNoJump) {
  ctx.time.pause();
  ctx.events.mouse_move({300, 0}, {300, 0});
  frame(step);
  ctx.time.resume();
  ctx.tick([&] {
    EXPECT_EQ(ctx.input.mouse_position().x, 300);
    EXPECT_EQ(ctx.input.mouse_motion().x, 0);
  });
}

TEST_F(Mouse, ADoubleClickIsQuickAndInOnePlace) {
  const auto click = [&] {
    ctx.events.mouse_down(MouseButton::Left);
    ctx.events.mouse_up(MouseButton::Left);
    ctx.tick();
    return ctx.input.double_clicked(MouseButton::Left);
  };
  EXPECT_THAT((std::vector{click(), click(), click()}), ElementsAre(false, true, false));
  ticks(60);
  EXPECT_FALSE(click());
  ctx.events.mouse_move({20, 0}, {20, 0});
  EXPECT_FALSE(click());
  ctx.events.mouse_move({std::nanf(""), 0}, {});
  expect_logged("mouse_move(nan)");
}

TEST_F(Pads, AreApartAndAlsoAnswerAsAnyPad) {
  ctx.events.pad_down(0, PadButton::South);
  ctx.events.pad_down(3, PadButton::South);
  ctx.events.pad_axis(3, PadAxis::LeftTrigger, 7);
  ctx.events.pad_disconnected(0);
  ctx.events.pad_down(0, PadButton::East);
  ctx.events.pad_down(16, PadButton::East);
  expect_logged("pad(16)");
  in_both_views([&] {
    EXPECT_TRUE(ctx.input.cancelled(on_pad(0, PadButton::South)) && ctx.held(PadButton::South));
    EXPECT_FALSE(ctx.input.pad_connected(0) || ctx.held(PadButton::East));
    EXPECT_EQ(ctx.input.pad_axis(3, PadAxis::LeftTrigger), 1);
  });
}

TEST_F(Pads, DriftIsNoUse) {
  ctx.events.mouse_move({1, 1}, {1, 1});
  ctx.events.pad_axis(0, PadAxis::LeftX, 0.3F);
  in_both_views([&] { EXPECT_EQ(ctx.input.last_device(), Device::Mouse); });
  ctx.events.pad_axis(0, PadAxis::LeftX, 0.6F);
  in_both_views([&] { EXPECT_EQ(ctx.input.last_device(), Device::Pad); });
}

}  // namespace
}  // namespace takt::test
