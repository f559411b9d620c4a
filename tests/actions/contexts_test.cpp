#include "actions/action_game.hpp"

namespace takt::test {
namespace {

class Stack : public ActionGame {
 protected:
  Action jump = bound(actions.button("jump"), {"Space", "Pad South"});
  Action fire = bound(actions.button("fire"), {"F"});
  Action confirm = bound(actions.button("menu.confirm"), {"Space"});
};
using Players = Stack;

TEST_F(Stack, SwitchingToAMenuCancelsTheJumpAndConfirmSeesNothing) {
  events.key_down(Key::Space);
  events.key_down(Key::F);
  EXPECT_EQ(next(jump, fire, confirm), "PH,PH,");
  EXPECT_EQ(actions.explain(confirm).text, "its context is not active: menu");
  actions.push("menu");
  EXPECT_EQ(next(jump, fire, confirm), "C,H,");
  EXPECT_EQ(actions.explain(confirm).reason, Reason::NeedsFreshPress);
  events.key_up(Key::Space);
  EXPECT_EQ(next(jump, confirm), ",");
  tap(Key::Space);
  EXPECT_EQ(next(jump, confirm), ",PR");
  EXPECT_EQ(actions.explain(jump).text, "consumed by the context menu");
}

TEST_F(Stack, ThePressThatClosesAMenuInAFrameWithNoStepIsNoJump) {
  actions.push("menu");
  events.key_down(Key::Space);
  frame(0.001);
  ASSERT_TRUE(actions.pressed(confirm));
  actions.pop("menu");
  ctx.tick([&] { EXPECT_EQ(state_of(actions, jump) + "," + state_of(actions, confirm), ",PC"); });
}

TEST_F(Stack, HeldAxesPassIntoANewContextWithNoPress) {
  const Action steer = bound(actions.axis("vehicle.steer"), {"A / D"});
  const Action throttle = bound(actions.axis("vehicle.throttle"), {"Pad Right Trigger"});
  const Action horn = bound(actions.button("vehicle.horn"), {"Pad Right Trigger"});
  events.key_down(Key::A);
  events.pad_axis(0, PadAxis::RightTrigger, 1);
  ctx.tick();
  actions.push("vehicle");
  events.pad_axis(0, PadAxis::RightTrigger, 0.9F);
  EXPECT_EQ(next(steer, throttle, horn), "H,H,");
  EXPECT_EQ(actions.value(steer), -1);
  events.key_up(Key::A);
  EXPECT_EQ(next(steer), "");
}

TEST_F(Stack, PriorityComesBeforeTheOrderOfPushingAndConsumptionIsChosen) {
  actions.configure_context("menu", {.priority = 1, .consume = Consume::Nothing});
  actions.push("menu");
  actions.push("gameplay");
  tap(Key::Space);
  EXPECT_EQ(next(jump, confirm), "PR,PR");
  actions.configure_context("menu", {.priority = 1, .consume = Consume::Everything});
  tap(Key::F);
  EXPECT_EQ(next(fire), "");
}

TEST_F(Stack, OnlyUiContextsAnswerWhileBlocked) {
  actions.configure_context("menu", {.consume = Consume::Nothing, .ui = true});
  actions.push("menu");
  ctx.input.block();
  events.key_down(Key::Space);
  EXPECT_EQ(next(jump, confirm), ",PH");
  EXPECT_EQ(actions.explain(jump).reason, Reason::Blocked);
  ctx.input.unblock();
  events.key_up(Key::Space);
  EXPECT_EQ(next(jump, confirm), ",R");
}

TEST_F(Players, JoinByPressingAndAreApartFromThen) {
  events.pad_down(2, PadButton::Start);
  events.pad_down(2, PadButton::North);
  events.key_down(Key::Enter);
  ctx.tick();
  EXPECT_THAT(
      (std::vector{actions.join_on_press(), actions.join_on_press(), actions.join_on_press()}),
      ElementsAre(0, 1, std::nullopt));
  EXPECT_EQ(actions.devices(), (Devices{.pad = 2}));
  events.key_down(Key::Space);
  EXPECT_EQ(next(jump), "");
  EXPECT_TRUE(actions.player(1).pressed(jump));
  EXPECT_EQ(actions.explain(jump).reason, Reason::OtherDevice);
  actions.push("menu");
  EXPECT_TRUE(actions.player(1).held(jump));
}

TEST_F(Players, TwoShareAKeyboard) {
  PlayerActions& second = actions.player(1);
  second.assign({.keyboard = true});
  second.bind(jump, Key::RightShift);
  events.key_down(Key::Space);
  ctx.tick([&] { EXPECT_TRUE(actions.pressed(jump) && !second.pressed(jump)); });
  events.key_down(Key::RightShift);
  ctx.tick([&] { EXPECT_TRUE(!actions.pressed(jump) && second.pressed(jump)); });
}

TEST_F(Players, ALostPadComesBackOrIsReplaced) {
  PlayerActions& second = actions.player(1);
  second.assign({.pad = 1});
  events.pad_down(1, PadButton::South);
  EXPECT_EQ(next(jump), "");
  events.pad_disconnected(1);
  ctx.tick();
  EXPECT_TRUE(second.cancelled(jump) && second.has_lost_pad());
  events.pad_connected(1);
  events.pad_down(1, PadButton::South);
  ctx.tick();
  EXPECT_TRUE(second.pressed(jump) && !second.has_lost_pad());
  events.pad_disconnected(1);
  events.pad_down(4, PadButton::Start);
  ctx.tick();
  EXPECT_EQ(actions.join_on_press(), 1);
  EXPECT_EQ(second.devices()->pad, 4);
}

}  // namespace
}  // namespace takt::test
