#include "actions/action_game.hpp"

namespace takt::test {
namespace {

using Bindings = ActionGame;

TEST_F(Bindings, TwoKeysOfOneActionMakeOnePress) {
  const Action up = bound(actions.button("up"), {"W", "Up"});
  events.key_down(Key::W);
  EXPECT_EQ(next(up), "PH");
  events.key_down(Key::Up);
  events.key_up(Key::W);
  EXPECT_EQ(next(up), "H");
  EXPECT_EQ(actions.held_for(up), step);
  events.key_up(Key::Up);
  EXPECT_EQ(next(up), "R");
  tap(Key::W);
  tap(Key::Up);
  EXPECT_EQ(next(up), "PR");
  EXPECT_EQ(actions.press_count(up), 2);
}

TEST_F(Bindings, TheLongestChordWinsAndTheShorterNeverFires) {
  const Action group = bound(actions.button("group"), {"Shift+1"});
  const Action slot = bound(actions.button("slot"), {"1"});
  events.key_down(Key::RightShift);
  events.key_down(Key::Digit1);
  EXPECT_EQ(next(group, slot), "PH,");
  EXPECT_EQ(actions.explain(slot).text, "lost to the longer chord of group");
  events.key_up(Key::RightShift);
  actions.bind(slot, Key::Numpad1);
  EXPECT_EQ(next(group, slot), "H,");
  events.key_up(Key::Digit1);
  tap(Key::Digit1);
  EXPECT_EQ(next(group, slot), "R,PR");
  EXPECT_EQ(actions.explain(group).reason, Reason::MissingModifier);
}

TEST_F(Bindings, AltGrFiresNoControlShortcut) {
  const Action quit = bound(actions.button("quit"), {"Ctrl+Q"});
  for (const Key key : {Key::LeftControl, Key::RightAlt, Key::Q}) events.key_down(key);
  EXPECT_EQ(next(quit), "");
}

TEST_F(Bindings, APadsChordIsOnOnePad) {
  const Action special = bound(actions.button("special"), {"Pad LT + Pad South"});
  events.pad_axis(0, PadAxis::LeftTrigger, 1);
  events.pad_down(1, PadButton::South);
  EXPECT_EQ(next(special), "");
  events.pad_down(0, PadButton::South);
  EXPECT_EQ(next(special), "PH");
}

TEST_F(Bindings, WhatIsCutOffIsCancelledAndNotReleased) {
  const Action bow = bound(actions.button("bow"), {"Mouse Left"});
  const std::vector<std::function<void()>> cuts{
      [&] { events.focus_lost(); }, [&] { ctx.input.block(), ctx.input.unblock(); },
      [&] { actions.pop("gameplay"), actions.push("gameplay"); },
      [&] { actions.assign({.pad = 0}), actions.assign({.keyboard = true}); },
      [&] {
        actions.unbind(bow);
        EXPECT_FALSE(actions.held(bow));
      }};
  for (const auto& cut : cuts) {
    events.mouse_down(MouseButton::Left);
    EXPECT_EQ(next(bow), "PH");
    cut();
    EXPECT_EQ(next(bow), "C");
    events.mouse_up(MouseButton::Left);
    EXPECT_EQ(next(bow), "");
  }
  EXPECT_EQ(actions.explain(bow).reason, Reason::Unbound);
}

TEST_F(Bindings, AnUnpluggedStickIsCancelledAndItsLateEventIgnored) {
  const Action steer = bound(actions.axis("steer"), {"Pad Left X"});
  events.pad_axis(0, PadAxis::LeftX, 1);
  EXPECT_EQ(next(steer), "PH");
  EXPECT_EQ(actions.value(steer), 1);
  events.pad_disconnected(0);
  events.pad_axis(0, PadAxis::LeftX, 0.9F);
  EXPECT_EQ(next(steer), "C");
  EXPECT_EQ(actions.value(steer), 0);
}

TEST_F(Bindings, AStickThatSpringsBackDoesNotMoveAMenuBackwards) {
  const Action down = bound(actions.button("down"), {"Pad Left Stick Down"});
  const Action up = bound(actions.button("up"), {"Pad Left Stick Up"});
  for (const float y : {-1.0F, 0.25F}) events.pad_axis(0, PadAxis::LeftY, y);
  EXPECT_EQ(next(down, up), "PR,");
  ticks(5);  // after which it is no overshoot
  EXPECT_EQ(actions.explain(up).reason, Reason::UnderThreshold);
}

TEST_F(Bindings, ANoisyTriggerGivesOnePressAndOneRelease) {
  const Action button = bound(actions.button("button"), {"Pad Right Trigger"});
  const Action axis = bound(actions.axis("axis"), {"Pad Right Trigger"});
  Dice dice(1);
  std::string edges;
  for (int i = 0; i <= 400; ++i) {
    events.pad_axis(0, PadAxis::RightTrigger,
                    static_cast<float>(1 - std::abs(i - 200) / 200.0 + dice.between(-0.04, 0.04)));
    edges += next(button, axis);
  }
  std::erase_if(edges, [](char letter) { return letter == 'H' || letter == ','; });
  EXPECT_EQ(edges, "PPRR");
}

TEST_F(Bindings, TheDeadZoneIsRoundAndWhatIsLeftIsStretched) {
  const Action move = bound(actions.stick("move"), {"Pad Left Stick", "WASD"});
  const auto at = [&](float x, float y) {
    events.pad_axis(0, PadAxis::LeftX, x);
    events.pad_axis(0, PadAxis::LeftY, y);
    return next_vector(move);
  };
  EXPECT_EQ(at(0.14F, 0.14F), (Vec2{0, 0}));
  EXPECT_EQ(at(0.36F, -0.48F), (Vec2{0.3F, -0.4F}));
  EXPECT_EQ(at(1, 0.1F), (Vec2{1, 0.1F}));
  actions.configure(move, {.dead_zone = 0, .sensitivity = 2, .invert_y = true});
  EXPECT_EQ(next_vector(move), (Vec2{1.99F, -0.2F}));
  events.key_down(Key::Z, Key::W);
  events.key_down(Key::Q, Key::A);
  EXPECT_EQ(at(0.1F, 0), (Vec2{-1.41F, -1.41F}));
}

TEST_F(Bindings, OppositeKeysResolveAsChosen) {
  const Action neutral = actions.axis("neutral");
  const Action first = actions.axis("first", {.opposite = Opposites::First});
  const Action last = actions.axis("last", {.opposite = Opposites::Last});
  for (const Action action : {neutral, first, last})
    actions.bind(action, Binding::axis(Key::A, Key::D));
  const auto values = [&] {
    ctx.tick();
    return std::vector{actions.value(neutral), actions.value(first), actions.value(last)};
  };
  events.key_down(Key::A);
  events.key_down(Key::D);
  EXPECT_THAT(values(), ElementsAre(0, -1, 1));
  events.key_up(Key::A);
  EXPECT_THAT(values(), ElementsAre(1, 1, 1));
}

TEST_F(Bindings, TheMouseGivesMotionAndTheWheelWholeNotches) {
  const Action look =
      bound(actions.stick("look", {.sensitivity = 0.5}), {"Mouse Right+Mouse Motion"});
  const Action next_weapon = bound(actions.button("next"), {"Wheel Up"});
  events.mouse_move({}, {100, 100});
  events.mouse_down(MouseButton::Right);
  events.mouse_move({}, {10, 4});
  events.wheel({0, 0.75F});
  EXPECT_EQ(next_vector(look), (Vec2{5, -2}));
  EXPECT_FALSE(actions.pressed(next_weapon));
  events.wheel({0, 1.5F});
  EXPECT_EQ(next_vector(look), Vec2{});
  EXPECT_EQ(actions.press_count(next_weapon), 2);
}

TEST_F(Bindings, AnInjectedPressIsPressedAndHeldTogetherInOneStep) {
  const Action jump = actions.button("jump");
  const Action move = actions.stick("move");
  ctx.tick([&] {
    actions.inject(jump, true);
    actions.inject(move, {0.3F, -0.4F});
    EXPECT_EQ(state_of(actions, jump), "");
  });
  ctx.tick([&] {
    EXPECT_EQ(state_of(actions, jump), "PH");
    EXPECT_EQ(actions.vector(move), (Vec2{0.3F, -0.4F}));
  });
  actions.inject(jump, true);
  actions.inject(jump, false);
  EXPECT_EQ(next(jump), "R");
}

TEST_F(Bindings, TextIsLenientAndHasOneCanonicalForm) {
  const auto canonical = [](std::string_view text) {
    const ParsedBinding parsed = parse_binding(text);
    return parsed.binding ? to_string(*parsed.binding) : parsed.error;
  };
  EXPECT_EQ(canonical(" shift + CTRL+pgup"), "Control+Shift+Page Up");
  EXPECT_EQ(canonical("ctrl+/"), "Control+Slash");
  EXPECT_EQ(canonical("./ /"), "Period / Slash");
  EXPECT_EQ(canonical("up/left/down/right"), "Arrows");
  EXPECT_EQ(canonical("dpad"), "D-Pad");
  EXPECT_EQ(to_string(Chord{{Key::Alt}, MouseButton::Left}), "Alt+Mouse Left");
  for (int i = 0; i < analog_count; ++i)
    EXPECT_EQ(canonical(name(static_cast<Analog>(i))), name(static_cast<Analog>(i)));
  EXPECT_EQ(canonical("Ctrl+Spcae"), "\"Spcae\" is not an input; the nearest is \"Space\"");
  EXPECT_EQ(canonical("Ctrl+"), "\"\" is not an input");
  EXPECT_THAT(canonical("A/B/C"), HasSubstr("up / left / down / right"));
  EXPECT_THAT(canonical("A+B+C+D+E"), HasSubstr("at most four"));
  EXPECT_THAT(canonical("Wheel Up+A"), HasSubstr("must come last"));
}

TEST_F(Bindings, MistakesAreRefusedAndNamed) {
  const Action jump = actions.button("Jump High");
  EXPECT_EQ(actions.button("Gameplay.jump_high"), jump);
  EXPECT_FALSE(actions.axis("jumphigh"));
  expect_logged("another kind of action");
  EXPECT_FALSE(actions.bind(jump, "WASD"));
  expect_logged("WASD does not fit: Jump High is a button");
  EXPECT_FALSE(actions.bind(Action{99}, "A"));
  expect_logged("no such action");
  actions.push("gamepaly");
  expect_logged("the nearest is \"gameplay\"");
  actions.configure(jump, {.hold_time = -1, .dead_zone = 5});
  expect_logged("hold_time must not be negative");
  EXPECT_EQ(actions.settings(jump).dead_zone, 0.95);
  EXPECT_FALSE(actions.pressed(Action{99}) || actions.player(5).consume(Action{99}));
}

TEST_F(Bindings, APointerFollowsTheMouseThroughItsViewAndRestsUnderAMenu) {
  const Action aim = actions.pointer("aim");
  const auto in_step = [&] {
    Vec2 place;
    ctx.tick([&] { place = actions.vector(aim); });
    return place;
  };
  actions.set_pointer_view({.origin = {100, 0}, .scale = {2, -1}});
  events.mouse_move({30, 40}, {1, 1});
  EXPECT_EQ(in_step(), (Vec2{160, -40}));
  actions.set_pointer_view({});
  EXPECT_EQ(actions.vector(aim), (Vec2{30, 40})) << "the camera has moved, and not the mouse";
  actions.inject(aim, Vec2{5000, 7});
  EXPECT_EQ(in_step(), (Vec2{5000, 7}));
  Bytes saved;
  ASSERT_FALSE(ctx.state.save(saved));

  ctx.input.block();
  events.mouse_move({1, 2}, {1, 1});
  EXPECT_EQ(in_step(), (Vec2{5000, 7}));
  ctx.input.unblock();
  EXPECT_EQ(in_step(), (Vec2{1, 2}));
  ASSERT_FALSE(ctx.state.load(saved));
  EXPECT_EQ(in_step(), (Vec2{1, 2})) << "a load does not move the player's mouse";
  EXPECT_FALSE(actions.bind(aim, "Mouse Motion"));
  expect_logged("a pointer, and takes none");
}

}  // namespace
}  // namespace takt::test
