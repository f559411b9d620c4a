#include <map>

#include "support/game.hpp"

namespace takt::test {
namespace {

using Keyboard = Game;

TEST_F(Keyboard, AKeyIsPressedThenHeldThenReleased) {
  const auto expect_state = [&](bool pressed, bool held, bool released) {
    in_both_views([&] {
      EXPECT_EQ(ctx.pressed(Key::Space), pressed);
      EXPECT_EQ(ctx.input.any_pressed(), pressed);
      EXPECT_EQ(ctx.held(Key::Space), held);
      EXPECT_EQ(ctx.input.released(Key::Space), released);
      EXPECT_FALSE(ctx.input.cancelled(Key::Space));
    });
  };
  ctx.events.key_down(Key::Space);
  expect_state(true, true, false);
  expect_state(false, true, false);
  ctx.events.key_up(Key::Space);
  expect_state(false, false, true);
  expect_state(false, false, false);
  tap(Key::Space);
  expect_state(true, false, true);
}

TEST_F(Keyboard, TheSystemsRepeatIsNoPress) {
  ctx.events.key_down(Key::Down);
  in_both_views([&] { EXPECT_TRUE(ctx.input.pressed_or_repeated(Key::Down)); });
  ctx.events.key_repeat(Key::Down);
  ctx.events.key_down(Key::Down);
  ctx.events.key_repeat(Key::Up);
  in_both_views([&] {
    EXPECT_FALSE(ctx.input.any_pressed());
    EXPECT_TRUE(ctx.input.pressed_or_repeated(Key::Down));
    EXPECT_FALSE(ctx.input.pressed_or_repeated(Key::Up));
  });
  in_both_views([&] { EXPECT_FALSE(ctx.input.pressed_or_repeated(Key::Down)); });
}

TEST_F(Keyboard, PressesComeInOrderAndAreCounted) {
  ctx.events.key_down(Key::A);
  ctx.tick();
  ctx.events.key_up(Key::A);
  tap(Key::B);
  tap(Key::A);
  ctx.events.key_down(Key::A);
  in_both_views([&] {
    EXPECT_THAT(to_vector(ctx.input.keys_pressed()), ElementsAre(Key::B, Key::A, Key::A));
    EXPECT_EQ(ctx.input.press_count(Key::A), 2);
    EXPECT_TRUE(ctx.input.released(Key::A) && ctx.held(Key::A));
    ASSERT_EQ(ctx.input.events().size(), 6U);
    EXPECT_EQ(ctx.input.events().front().type, EventType::Up);
  });
  ctx.events.key_up(Key::A);
  in_both_views([&] { EXPECT_EQ(ctx.input.press_count(Key::A), 0); });
}

TEST_F(Keyboard, TextKeepsItsPlaceAmongKeysAndIsAlwaysUtf8) {
  ctx.events.text("héllo, wörld, 日本語 😀");
  tap(Key::Backspace);
  ctx.events.text("b\xFF\xED\xA0\x80");
  expect_logged("not UTF-8");
  in_both_views([&] {
    EXPECT_EQ(ctx.input.text(), "héllo, wörld, 日本語 😀b\uFFFD\uFFFD\uFFFD\uFFFD");
    EXPECT_EQ(ctx.input.events()[3].key, Key::Backspace);
  });
  in_both_views([&] { EXPECT_EQ(ctx.input.text(), ""); });
}

TEST_F(Keyboard, KeysDuringACompositionAreTheInputMethods) {
  ctx.events.composition("にほ");
  ctx.events.key_down(Key::Enter);
  ctx.events.text("日本");
  ctx.events.key_up(Key::Enter);
  in_both_views([&] {
    EXPECT_EQ(ctx.input.text(), "日本");
    EXPECT_FALSE(ctx.pressed(Key::Enter) || ctx.input.released(Key::Enter));
  });
}

TEST_F(Keyboard, TheFalseShiftOfWindowsAroundANumpadKeyIsDropped) {
  const Action group = ctx.actions.button("group");
  ctx.actions.bind(group, "Shift+Numpad 1");
  ctx.events.key_down(Key::LeftShift), ctx.tick();
  ctx.events.key_up(Key::LeftShift), ctx.events.key_down(Key::Numpad1), ctx.tick();
  EXPECT_TRUE(ctx.actions.pressed(group));
  ctx.events.key_up(Key::Numpad1), ctx.events.key_down(Key::LeftShift), ctx.tick();
  EXPECT_TRUE(ctx.held(Key::Shift) && !ctx.pressed(Key::Shift));
  ctx.events.key_up(Key::LeftShift), ctx.tick();
  EXPECT_FALSE(ctx.held(Key::Shift));
}

TEST_F(Keyboard, AKeyIsCancelledWhenAnInterfaceTakesTheKeyboard) {
  ctx.events.key_down(Key::W), ctx.tick();
  ctx.events.set_captured(true, false);
  in_both_views([&] { EXPECT_TRUE(ctx.input.cancelled(Key::W) && !ctx.held(Key::W)); });
}

TEST_F(Keyboard, ShiftIsHeldWhileEitherSideIs) {
  ctx.events.key_down(Key::LeftShift);
  ctx.tick();
  ctx.events.key_down(Key::RightShift);
  ctx.events.key_up(Key::LeftShift);
  ctx.events.key_down(Key::Super);
  in_both_views([&] {
    EXPECT_FALSE(ctx.pressed(Key::Shift) || ctx.input.released(Key::Shift));
    EXPECT_EQ(ctx.input.modifiers(), (Modifiers{.shift = true, .super = true}));
    EXPECT_TRUE(ctx.held(Key::LeftSuper));
  });
  ctx.events.key_up(Key::RightShift);
  in_both_views([&] { EXPECT_TRUE(ctx.input.released(Key::Shift)); });
}

TEST_F(Keyboard, DirectionsComeFromArrowsOrLetters) {
  ctx.events.key_down(Key::Left);
  ctx.tick();
  EXPECT_EQ(ctx.input.axis(Key::Left, Key::Right), -1);
  ctx.events.key_down(Key::A);
  ctx.events.key_down(Key::W);
  ctx.events.key_down(Key::E);
  ctx.tick();
  EXPECT_FLOAT_EQ(ctx.input.movement().x, -std::sqrt(0.5F));
  EXPECT_FLOAT_EQ(ctx.input.movement().y, std::sqrt(0.5F));
  EXPECT_EQ(ctx.input.movement_3d().z, 1);
  ctx.events.key_down(Key::Right);
  ctx.events.key_down(Key::PageDown);
  ctx.tick();
  EXPECT_EQ(ctx.input.axis(Key::Left, Key::Right), 0);
  EXPECT_EQ(ctx.input.movement_3d(), (Vec3{0, 1, 0}));
  ctx.events.focus_lost();
  ctx.events.key_down(Key::Q);
  ctx.events.key_down(Key::S);
  ctx.events.key_down(Key::D);
  ctx.events.key_down(Key::Up);
  ctx.tick();
  EXPECT_EQ(ctx.input.movement_3d(), (Vec3{1, 0, -1}));
}

TEST_F(Keyboard, LabelsFollowTheLayoutAndMovementFollowsPositions) {
  ctx.events.key_down(Key::Z, Key::W);
  ctx.events.key_down(Key::Unknown, Key::Q);
  in_both_views([&] {
    EXPECT_TRUE(ctx.pressed(Key::Z) && ctx.pressed(position(Key::W)) && ctx.pressed(Key::Q));
    EXPECT_FALSE(ctx.pressed(Key::W) || ctx.pressed(position(Key::Z)));
    EXPECT_EQ(ctx.input.movement(), (Vec2{0, 1}));
  });
  ctx.events.key_up(Key::W, Key::W);  // the layout has changed
  in_both_views([&] { EXPECT_TRUE(ctx.input.released(Key::Z) && !ctx.held(Key::Z)); });
  ctx.events.key_down(Key::Y, Key::Z);
  ctx.events.key_up(Key::Y);
  in_both_views([&] { EXPECT_TRUE(ctx.input.released(position(Key::Z))); });
}

TEST_F(Keyboard, HeldTimeStartsAtZeroAndIgnoresScale) {
  ctx.time.set_scale(0.1);
  EXPECT_EQ(ctx.input.since_pressed(Key::A), std::nullopt);
  ctx.events.key_down(Key::A);
  in_both_views([&] { EXPECT_EQ(ctx.input.held_for(Key::A), 0); });
  ticks(29);
  in_both_views([&] { EXPECT_EQ(ctx.input.held_for(Key::A), 0.5); });
  ctx.time.set_fast_forward(2);
  ctx.events.key_up(Key::A);
  double in_step = 0;
  ctx.advance(0.1, [&] { in_step = *ctx.input.since_pressed(Key::A); });
  EXPECT_DOUBLE_EQ(in_step, 0.7);
  EXPECT_DOUBLE_EQ(*ctx.input.since_pressed(Key::A), 0.6);
  EXPECT_EQ(ctx.input.held_for(Key::A), std::nullopt);
}

TEST_F(Keyboard, RepeatingHitsItsPointsOnceEachAndStartsAgainWithAPress) {
  ctx.time.set_scale(0);
  for (int round = 0; round < 2; ++round) {
    ctx.events.key_down(Key::Up);
    for (int i = 0; i <= 60; ++i) {
      in_both_views([&] {
        EXPECT_EQ(ctx.input.repeating(Key::Up, 0.4F, 0.25), i == 0 || (i >= 24 && i % 15 == 9))
            << i;
        EXPECT_EQ(ctx.input.repeating(Key::Up, 0.3, 0.3F), i % 18 == 0) << i;
        EXPECT_TRUE(ctx.input.repeating(Key::Up, 0, 0));
      });
    }
    ctx.events.key_up(Key::Up);
    in_both_views([&] { EXPECT_FALSE(ctx.input.repeating(Key::Up, 0, 0)); });
  }
}

TEST_F(Keyboard, RepeatingGoesOnWhilePausedAndGivesOneForALongFrame) {
  ctx.time.pause();
  ctx.events.key_down(Key::Up);
  std::vector<bool> seen;
  for (const double seconds : {0.01, 1.0, 0.1, 0.05}) {
    frame(seconds);
    seen.push_back(ctx.input.repeating(Key::Up, 0.4, 0.25));
  }
  EXPECT_THAT(seen, ElementsAre(true, true, false, true));
}

TEST_F(Keyboard, FocusLossCancelsHeldAndQueuedKeys) {
  ctx.events.key_down(Key::W);
  ctx.tick();
  ctx.events.key_down(Key::A);
  ctx.events.focus_lost();
  in_both_views([&] {
    for (const Key key : {Key::W, Key::A}) {
      EXPECT_TRUE(ctx.input.released(key) && ctx.input.cancelled(key) && !ctx.held(key));
    }
    EXPECT_TRUE(ctx.pressed(Key::A));
  });
  ctx.events.key_up(Key::W);
  in_both_views([&] { EXPECT_FALSE(ctx.input.released(Key::W)); });
}

TEST_F(Keyboard, ComingBackByAltTabPressesNothing) {
  ctx.events.focus_lost();
  ctx.events.focus_gained();
  ctx.events.key_down(Key::LeftAlt);
  ctx.events.key_down(Key::Tab);
  in_both_views([&] { EXPECT_FALSE(ctx.input.any_pressed() || ctx.held(Key::Tab)); });
  ctx.events.key_up(Key::LeftAlt);
  ctx.events.key_down(Key::Tab);
  in_both_views([&] {
    EXPECT_FALSE(ctx.input.released(Key::Alt) || ctx.held(Key::Alt));
    EXPECT_TRUE(ctx.pressed(Key::Tab));
  });
}

TEST_F(Keyboard, AltGrsFalseControlIsDropped) {
  ctx.events.key_down(Key::LeftControl, 0.001);
  ctx.events.key_down(Key::RightAlt, 0.001);
  ctx.events.text("@");
  in_both_views([&] {
    EXPECT_EQ(ctx.input.text(), "@");
    EXPECT_FALSE(ctx.pressed(Key::Control) || ctx.held(Key::Control));
  });
  ctx.events.focus_lost();
  ctx.events.key_down(Key::LeftControl, 0.020);
  ctx.events.key_down(Key::RightAlt, 0.030);
  in_both_views([&] { EXPECT_TRUE(ctx.pressed(Key::Control)); });
}

TEST_F(Keyboard, FiltersHoldAcrossTheEndOfAFrame) {
  ctx.events.focus_gained(0.016);
  ctx.events.composition("に", 0.016);
  ctx.events.text("に", 0.016);
  for (int i = 0; i < 2; ++i) {
    ctx.events.key_down(Key::LeftControl);
    ctx.events.key_down(Key::RightAlt);
    ctx.tick();
    ctx.events.key_down(Key::Tab, 0.0163);
    ctx.events.key_down(Key::Enter, 0.0163);
  }
  EXPECT_FALSE(ctx.input.any_pressed() || ctx.held(Key::Control));
}

TEST_F(Keyboard, AFullQueueRefusesPressesAndStillTakesReleases) {
  ctx.events.key_down(Key::A);
  while (ctx.events.size() < max_queued_events) ctx.events.key_repeat(Key::A);
  tap(Key::B);
  expect_logged("max_queued_events");
  ctx.events.key_up(Key::A);
  in_both_views([&] { EXPECT_TRUE(ctx.input.released(Key::A) && !ctx.pressed(Key::B)); });
}

// A label is held while any place that went down under it is, and pressed when the first does.
struct LabelModel {
  void change(Button button, bool goes_down, int step) {
    Entry& entry = entries[button.index()];
    if (goes_down && entry.holders == 0) entry.pressed_in = step;
    entry.holders += goes_down ? 1 : -1;
  }
  void check(const Context& ctx, Button button, int step) {
    const Entry& entry = entries[button.index()];
    ASSERT_EQ(ctx.held(button), entry.holders > 0) << name(button);
    ASSERT_EQ(ctx.pressed(button), entry.pressed_in == step) << name(button);
    ASSERT_NEAR(ctx.input.since_pressed(button).value_or(-1) * 60,
                entry.pressed_in < 0 ? -60 : step - entry.pressed_in, 1e-6)
        << name(button);
  }

  struct Entry {
    int holders = 0;
    int pressed_in = -1;
  };
  std::map<unsigned, Entry> entries;
};

TEST(Labels, KeepTheirOwnHistoryAsTheyMoveBetweenPlacesAndThroughALoad) {
  constexpr std::array keys{Key::A, Key::Q, Key::W, Key::Z};
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    Context ctx;
    Context loaded;
    Dice dice(seed);
    LabelModel model;
    std::map<Key, Key> labels;  // of the places that are down
    for (int step = 0; step < 30; ++step) {
      const Key place = dice.pick(keys);
      const auto [down, is_new] = labels.emplace(place, dice.one_in(4) ? dice.pick(keys) : place);
      is_new ? ctx.events.key_down(down->second, place) : ctx.events.key_up(down->second, place);
      for (const Button button : {Button(down->second), position(place)})
        model.change(button, is_new, step);
      if (!is_new) labels.erase(down);

      Bytes saved;
      ASSERT_FALSE(ctx.state.save(saved) || loaded.state.load(saved));
      StepInput input;
      ctx.tick([&] { input = ctx.step_input(); });
      ASSERT_TRUE(loaded.step(input));
      ASSERT_EQ(loaded.hash(), ctx.hash()) << "seed " << seed << ", step " << step;
      for (const Key key : keys) model.check(ctx, key, step), model.check(ctx, position(key), step);
    }
  }
}

}  // namespace
}  // namespace takt::test
