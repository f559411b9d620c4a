#include "support/game.hpp"

namespace takt::test {
namespace {

using Blocking = Game;

TEST_F(Blocking, OnlyRawAnswers) {
  ctx.input.block();
  ctx.events.key_down(Key::LeftShift);
  ctx.events.key_down(Key::Up);
  ctx.events.text("x");
  in_both_views([&] {
    const auto answers = [](const InputReader& input) {
      return std::vector<bool>{input.pressed(Key::Up),
                               input.held(Key::Up),
                               input.pressed_or_repeated(Key::Up),
                               input.held_for(Key::Up).has_value(),
                               input.since_pressed(Key::Up).has_value(),
                               input.press_count(Key::Up) == 1,
                               input.repeating(Key::Up, 1, 1),
                               input.any_pressed(),
                               input.text() == "x",
                               input.modifiers().shift,
                               input.axis(Key::Down, Key::Up) == 1,
                               input.movement_3d().y == 1,
                               !input.events().empty()};
    };
    EXPECT_THAT(answers(ctx.input), testing::Each(false));
    EXPECT_THAT(answers(ctx.input.raw()), testing::Each(true));
  });
}

TEST_F(Blocking, Nests) {
  ctx.input.block();
  ctx.input.block();
  ctx.input.unblock();
  EXPECT_TRUE(ctx.input.is_blocked());
  ctx.input.unblock();
  EXPECT_FALSE(ctx.input.is_blocked());
  ctx.input.unblock();
  expect_logged("unblock refused");
}

TEST_F(Blocking, CancelsHeldKeysOnce) {
  ctx.events.key_down(Key::W);
  ctx.tick();
  ctx.input.block();
  EXPECT_FALSE(ctx.held(Key::W));
  in_both_views([&] {
    EXPECT_TRUE(ctx.input.cancelled(Key::W));
    EXPECT_FALSE(ctx.input.released(Key::W) || ctx.input.raw().cancelled(Key::W));
  });
  ctx.input.unblock();
  ctx.events.key_up(Key::W);
  in_both_views([&] {
    EXPECT_FALSE(ctx.input.released(Key::W) || ctx.input.cancelled(Key::W));
    EXPECT_TRUE(ctx.input.raw().released(Key::W));
  });
}

TEST_F(Blocking, APressMadeMeanwhileIsOnlyEverHeld) {
  ctx.input.block();
  ctx.events.key_down(Key::W);
  ctx.events.text("w");
  frame(0.001);
  ctx.events.key_down(Key::A);
  ctx.input.unblock();
  const auto expect_silence = [&] {
    for (const Key key : {Key::W, Key::A}) {
      EXPECT_FALSE(ctx.input.pressed_or_repeated(key) || ctx.input.repeating(key, 0, 0) ||
                   ctx.input.released(key) || ctx.input.since_pressed(key));
    }
    EXPECT_THAT(ctx.input.events(), IsEmpty());
  };
  expect_silence();
  ctx.events.key_repeat(Key::W);
  in_both_views(expect_silence);
  in_both_views([&] { EXPECT_TRUE(ctx.held(Key::W) && ctx.held(Key::A)); });
  ctx.events.key_up(Key::W);
  in_both_views(expect_silence);
}

TEST_F(Blocking, TheKeyThatClosesAMenuInAStepReachesNeitherView) {
  ctx.input.block();
  ctx.events.key_down(Key::Enter);
  ctx.events.key_down(Key::Space, 1.5 * step);
  ctx.advance(2 * step, [&] {
    if (ctx.input.raw().pressed(Key::Enter)) ctx.input.unblock();
    EXPECT_FALSE(ctx.input.any_pressed());
  });
  EXPECT_FALSE(ctx.input.is_blocked() || ctx.input.any_pressed());
}

}  // namespace
}  // namespace takt::test
