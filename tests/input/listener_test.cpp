#include <stdexcept>

#include "support/game.hpp"

namespace takt::test {
namespace {

using Listeners = Game;

TEST_F(Listeners, TheNewestIsFirstAndWhatItTakesGoesNoFurther) {
  std::string heard;
  const Subscription old = ctx.input.listen([&](const Event& event) {
    heard += name(event.key);
    return Verdict::Pass;
  });
  Subscription taker = ctx.input.listen(
      [](const Event& event) { return event.key == Key::A ? Verdict::Take : Verdict::Pass; });
  tap(Key::A);
  tap(Key::B);
  in_both_views(
      [&] { EXPECT_THAT(to_vector(ctx.input.raw().keys_pressed()), ElementsAre(Key::B)); });
  taker = {};
  tap(Key::A);
  ctx.tick();
  EXPECT_EQ(heard, "BBAA");
}

TEST_F(Listeners, TakingLeavesNothingStuck) {
  ctx.events.key_down(Key::A);
  ctx.events.pad_axis(0, PadAxis::LeftX, 1);
  ctx.tick();
  const Subscription taker = ctx.input.listen([](const Event& /*event*/) { return Verdict::Take; });
  ctx.events.key_up(Key::A);
  ctx.events.pad_axis(0, PadAxis::LeftX, 0.5F);
  in_both_views([&] {
    EXPECT_TRUE(ctx.input.released(Key::A));
    EXPECT_EQ(ctx.input.pad_axis(0, PadAxis::LeftX), 0);
  });
}

TEST_F(Listeners, OneThatThrowsLosesNoLaterEvent) {
  const Subscription thrower = ctx.input.listen([](const Event& event) {
    return event.key == Key::A ? throw std::runtime_error("oops") : Verdict::Pass;
  });
  ctx.events.key_down(Key::A);
  ctx.events.key_down(Key::B);
  EXPECT_THROW(ctx.tick(), std::runtime_error);
  ctx.events.key_down(Key::C);
  in_both_views(
      [&] { EXPECT_THAT(to_vector(ctx.input.keys_pressed()), ElementsAre(Key::B, Key::C)); });
}

TEST(VirtualKeys, GoBothWaysForEveryKey) {
  for (Key key = Key::A; key <= Key::IntlBackslash; key = key_after(key, 1)) {
    const Key meant = key == Key::NumpadEnter ? Key::Enter
                      : key == Key::Super     ? Key::LeftSuper
                                              : key;
    EXPECT_EQ(from_virtual_key(to_virtual_key(key)), meant) << name(key);
  }
  EXPECT_EQ(to_virtual_key(Key::F5), 0x74);
  EXPECT_EQ(to_virtual_key(Key::Alt), 0x12);
  EXPECT_EQ(to_virtual_key(Key::Unknown), 0);
  EXPECT_EQ(from_virtual_key(0x07), std::nullopt);
}

}  // namespace
}  // namespace takt::test
