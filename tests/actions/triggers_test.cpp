#include "actions/action_game.hpp"

namespace takt::test {
namespace {

using Triggers = ActionGame;

TEST_F(Triggers, ATapAndAHoldShareAKey) {
  const Action reload = bound(actions.button("reload", {.trigger = Trigger::Tap}), {"R"});
  const Action swap =
      bound(actions.button("swap", {.trigger = Trigger::Hold, .hold_time = 0.4F}), {"R"});
  tap(Key::R);
  EXPECT_EQ(next(reload, swap), "PR,");
  events.key_down(Key::R);
  ticks(13);
  EXPECT_FLOAT_EQ(actions.progress(swap), 0.5F);
  EXPECT_EQ(actions.explain(swap).reason, Reason::TriggerNotMet);
  EXPECT_EQ(steps_until([&] { return actions.pressed(swap); }), 12);
  events.key_up(Key::R);
  EXPECT_EQ(next(reload, swap), ",R");
  events.key_down(Key::R);
  events.focus_lost();
  EXPECT_EQ(next(reload, swap), ",");
}

TEST_F(Triggers, AMultiTapNeedsItsTapsCloseTogetherAndAPlayerCanHaveLonger) {
  const Action dodge = bound(actions.button("dodge", {.trigger = Trigger::MultiTap}), {"A"});
  const auto after = [&](int steps) {
    ticks(steps - 1);
    tap(Key::A);
    return next(dodge);
  };
  EXPECT_THAT((std::vector{after(1), after(18), after(1), after(19)}),
              ElementsAre("", "PR", "", ""));
  actions.set_timing_scale(2);
  EXPECT_EQ(after(36), "PR");
}

TEST_F(Triggers, AMultiTapStartsAgainAfterABlockHoweverLongAgoItsLastTapWas) {
  const Action dodge = bound(actions.button("dodge", {.trigger = Trigger::MultiTap}), {"A"});
  for (const int steps : {0, 1, 5}) {
    ticks(60);
    tap(Key::A);
    ticks(1 + steps);
    ctx.input.block();
    ctx.input.unblock();
    tap(Key::A);
    EXPECT_EQ(next(dodge), "") << steps;
  }
}

TEST_F(Triggers, SettingsThatChangeWhileAKeyIsDownActAtOnce) {
  const Action fire = bound(actions.button("fire"), {"A"});
  events.key_down(Key::A);
  EXPECT_EQ(next(fire), "PH");
  actions.configure(fire, {.trigger = Trigger::Repeat, .repeat_delay = 2 * step, .buffer = 1});
  EXPECT_EQ(next(fire), "H");
  EXPECT_TRUE(actions.buffered(fire));
  EXPECT_EQ(next(fire), "PH");
  actions.configure(fire, {.toggle = true});
  events.key_up(Key::A);
  EXPECT_EQ(next(fire), "H");
}

TEST_F(Triggers, TheFrameFollowsSettingsThatAStepRunAgainHasChanged) {
  const Action down = bound(actions.button("down"), {"A"});
  ctx.tick();
  Snapshot start;
  ctx.save(start);
  ticks(3);
  ctx.restore(start);
  events.key_down(Key::A);
  ctx.advance(0);
  ctx.step({}, [&] { actions.configure(down, {.trigger = Trigger::Repeat}); });
  int repeats = 0;
  for (int i = 0; i < 60; ++i) ctx.tick(), repeats += actions.pressed(down) ? 1 : 0;
  EXPECT_EQ(repeats, 7);
}

TEST_F(Triggers, ARestoreByAListenerLeavesTheSettings) {
  const Action aim = bound(actions.button("aim", {.toggle = true}), {"A"});
  ctx.tick();
  Snapshot toggling;
  ctx.save(toggling);
  actions.configure(aim, {});
  events.key_down(Key::A);
  ctx.tick();
  const Subscription subscription = ctx.input.listen([&](const Event& event) {
    if (event.key == Key::F9) ctx.restore(toggling);
    return Verdict::Pass;
  });
  events.key_down(Key::F9);
  events.key_up(Key::A);
  ctx.advance(0);
  EXPECT_TRUE(actions.released(aim) && !actions.settings(aim).toggle);
}

TEST_F(Triggers, AToggleThatNeedsNoBindingStaysOnThroughOtherChangesAndALoad) {
  bound(actions.button("punch"), {"A"});
  const Action combo = actions.configure(actions.sequence("combo", "punch"), {.toggle = true});
  const Action touch = actions.button("touch", {.toggle = true});
  tap(Key::A);
  actions.inject(touch, 1);
  actions.inject(touch, 0);
  EXPECT_EQ(next(combo, touch), "PH,PH");
  actions.button("other");
  Bytes saved;
  ASSERT_FALSE(ctx.state.save(saved) || ctx.state.load(saved));
  EXPECT_EQ(next(combo, touch), "H,H");
}

TEST_F(Triggers, AButtonThatHasBeenUsedCanBecomeAStepOfASequence) {
  const Action punch = bound(actions.button("punch"), {"A"});
  tap(Key::A);
  EXPECT_EQ(next(punch), "PR");
  const Action combo = actions.sequence("combo", "punch, punch");
  tap(Key::A);
  tap(Key::A);
  EXPECT_EQ(next(punch, combo), "PR,PR");
}

TEST_F(Triggers, ARepeatPressesAgainAndEndsOnce) {
  const Action down = bound(actions.button("down", {.trigger = Trigger::Repeat}), {"Down"});
  events.key_down(Key::Down);
  for (int i = 0; i < 100; ++i)
    EXPECT_EQ(next(down), i == 0 || (i >= 24 && i % 6 == 0) ? "PH" : "H") << i;
  events.key_up(Key::Down);
  EXPECT_EQ(next(down), "R");
}

TEST_F(Triggers, AToggleStaysOnUntilTheNextPressOrACutOff) {
  const Action aim = bound(actions.button("aim"), {"Q"});
  actions.override_settings(aim, {.toggle = true});
  const auto after_tap = [&] { return tap(Key::Q), next(aim); };
  EXPECT_THAT((std::vector{after_tap(), next(aim), after_tap(), after_tap()}),
              ElementsAre("PH", "H", "R", "PH"));
  EXPECT_FALSE(actions.player(1).settings(aim).toggle);
  actions.reset(aim);
  EXPECT_EQ(next(aim), "C");
}

TEST_F(Triggers, AToggleThatOnlyTheFrameSawDoesNotSetTheViewsApart) {
  const Action crouch = bound(actions.button("crouch", {.toggle = true}), {"C"});
  for (const bool is_on : {false, true}) {
    ctx.time.pause();
    tap(Key::C);
    ctx.tick();
    ctx.time.resume();
    ctx.tick();
    EXPECT_EQ(next(crouch), is_on ? "H" : "");
    tap(Key::C);
    EXPECT_EQ(next(crouch), is_on ? "R" : "PH");
  }
}

TEST_F(Triggers, AfterAPauseAButtonIsHeldAndALongHoldIsNoTap) {
  const Action sprint = bound(actions.button("sprint"), {"Shift"});
  const Action use = bound(actions.button("use", {.trigger = Trigger::Tap}), {"E"});
  const Action jump = bound(actions.button("jump"), {"Space"});
  bound(actions.button("menu.resume"), {"Space"});
  events.key_down(Key::E);
  ctx.tick();
  ctx.time.pause();
  actions.push("menu");
  ticks(200);
  events.key_up(Key::E);
  events.key_down(Key::Shift);
  events.key_down(Key::Space);
  ctx.tick();
  actions.pop("menu");
  ctx.time.resume();
  EXPECT_EQ(next(sprint, use, jump), "H,,");
}

TEST_F(Triggers, ReversingAnAxisIsANewPress) {
  const Action choose = bound(actions.axis("choose", {.opposite = Opposites::Last}), {"A / D"});
  events.key_down(Key::A);
  EXPECT_EQ(next(choose), "PH");
  events.key_down(Key::D);
  EXPECT_EQ(next(choose), "PHR");
}

TEST_F(Triggers, APressThatIsCutOffLeavesTheBuffer) {
  const Action jump = bound(actions.button("jump", {.buffer = 1}), {"Space"});
  events.key_down(Key::Space);
  events.focus_lost();
  in_both_views([&] { EXPECT_FALSE(actions.consume(jump)); });
}

TEST_F(Triggers, ASequenceFollowsItsStepsInTimeAndTheWayThePlayerFaces) {
  bound(actions.stick("move"), {"Arrows"});
  bound(actions.button("punch"), {"X"});
  const Action fireball =
      actions.sequence("fireball", "move down, move down-forward, move forward, punch");
  const auto perform = [&](Key side, int wait) {
    events.key_down(Key::Down);
    events.key_down(side);
    ticks(wait);
    events.key_up(Key::Down);
    tap(Key::X);
    events.key_up(side);
    return next(fireball);
  };
  EXPECT_EQ(perform(Key::Right, 0), "PR");
  tap(Key::X);
  EXPECT_EQ(next(fireball), "");
  EXPECT_EQ(perform(Key::Right, 19), "");
  EXPECT_EQ(perform(Key::Left, 5), "");
  actions.set_mirrored(true);
  EXPECT_EQ(perform(Key::Left, 18), "PR");
  EXPECT_FALSE(actions.sequence("other", "move sideways"));
  expect_logged("\"move sideways\" is neither");
}

TEST_F(Triggers, ASequenceCanAskForNeutralAndForButtonsTogether) {
  bound(actions.stick("move"), {"Arrows"});
  bound(actions.button("punch"), {"X"}), bound(actions.button("kick"), {"C"});
  const Action dash = actions.sequence("dash", "move forward, Move Neutral, move forward");
  const Action grab = actions.sequence("grab", "punch+kick + move neutral");
  events.key_down(Key::Right), tap(Key::Down);
  EXPECT_EQ(next(dash), "") << "it has come back to forward, but not by way of the middle";
  events.key_up(Key::Right), tap(Key::Right);
  EXPECT_EQ(next(dash), "PR");

  const auto press_both = [&](Key first, Key second, int apart) {
    events.key_down(first), ticks(apart), tap(second), events.key_up(first);
    return next(grab);
  };
  EXPECT_EQ(press_both(Key::X, Key::C, 0), "PR");
  EXPECT_EQ(press_both(Key::C, Key::X, 3), "PR");
  EXPECT_EQ(press_both(Key::X, Key::C, 4), "");
  events.key_down(Key::Up);
  EXPECT_EQ(press_both(Key::X, Key::C, 0), "");
}

TEST_F(Triggers, AStepOfASequenceCanBeCharged) {
  bound(actions.stick("move"), {"Arrows"});
  bound(actions.button("punch"), {"X"});
  const Action boom = actions.sequence("boom", "move back for 0.5s, move forward, punch");
  const Action smash = actions.sequence("smash", "punch FOR 250 ms");
  const auto perform = [&](int charge, const std::function<void()>& meanwhile) {
    events.key_down(Key::Left), ticks(charge / 2), meanwhile(), ticks(charge - charge / 2);
    events.key_up(Key::Left), events.key_up(Key::Down), tap(Key::Right), tap(Key::X);
    return next(boom, smash);
  };
  EXPECT_EQ(perform(30, [] {}), "PR,");
  EXPECT_EQ(perform(29, [] {}), ",");
  EXPECT_EQ(perform(30, [&] { events.key_down(Key::Down); }), "PR,") << "down-back charges back";
  EXPECT_EQ(perform(80, [&] { events.focus_lost(); }), ",");
  const auto save_and_load = [&] {
    Bytes saved;
    ASSERT_FALSE(ctx.state.save(saved) || ctx.state.load(saved));
  };
  EXPECT_EQ(perform(30, save_and_load), "PR,");
  events.key_down(Key::X), ticks(15), events.key_up(Key::X);
  EXPECT_EQ(next(smash), "PR");

  for (const char* steps : {"punch for", "punch for 1", "punch for 1.2.3s", "punch for 0s"}) {
    EXPECT_FALSE(actions.sequence("other", steps));
    expect_logged("needs a time");
  }
  EXPECT_FALSE(actions.sequence("other", "punch + punch"));
  expect_logged("has one action twice");
}

TEST_F(Triggers, ABufferedPressOutlastsAHitStopAndIsConsumedOnce) {
  const Action jump = bound(actions.button("jump", {.buffer = 0.1}), {"Space"});
  ctx.time.hit_stop(1);
  tap(Key::Space);
  ticks(66);
  ctx.tick([&] { EXPECT_TRUE(actions.consume(jump) && !actions.consume(jump)); });
  tap(Key::Space);
  EXPECT_EQ(steps_until([&] { return !actions.buffered(jump); }), 8);

  actions.configure(jump, {.buffer = 0.1, .buffer_clock = Clock::Step});
  ctx.time.hit_stop(1);
  tap(Key::Space);
  EXPECT_EQ(steps_until([&] { return !actions.buffered(jump); }), 8);
  tap(Key::Space);
  ctx.tick();
  actions.pop("gameplay");
  ctx.tick([&] { EXPECT_FALSE(actions.consume(jump)); });
}

}  // namespace
}  // namespace takt::test
