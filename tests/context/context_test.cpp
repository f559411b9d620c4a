#include <stdexcept>

#include "support/game.hpp"

namespace takt::test {
namespace {

using Contexts = Game;

TEST_F(Contexts, MovingOneKeepsItsPartsAndHelpersValid) {
  Context first{{.step_rate = 120}};
  EventQueue& events = first.events;
  const Timer timer = first.time.timer();
  first.time.after("t", 0.1);
  Context second = std::move(first);
  ctx = std::move(second);
  events.key_down(Key::A);
  EXPECT_EQ(steps_until_fired("t"), 12);
  EXPECT_EQ(timer.elapsed_ms(), 100);
  EXPECT_TRUE(ctx.held(Key::A));
}

TEST_F(Contexts, AFrameInsideAFrameIsRefused) {
  ctx.tick([&] { ctx.advance(1); });
  expect_logged("advance refused: a frame is running");
  ctx.time.after(
      0, [&] { ctx.tick(); }, Clock::Real);
  ctx.tick();
  expect_logged("tick refused");
  EXPECT_EQ(ctx.time.steps(), 2U);
}

TEST_F(Contexts, AStepThatThrowsEndsItsFrameAndLosesNoInput) {
  ctx.events.key_down(Key::A, 2.5 * step);
  EXPECT_THROW(ctx.advance(3 * step, [] { throw std::runtime_error("oops"); }), std::runtime_error);
  EXPECT_EQ(steps_until([&] { return ctx.pressed(Key::A); }), 1);
  EXPECT_EQ(frame(step), 1);
}

TEST_F(Contexts, AStepMayReplaceItsContext) {
  const ContextRef old = ctx;
  int steps = 0;
  ctx.advance(3 * step, [&] {
    ++steps;
    ctx = Context();
    EXPECT_EQ(old.get(), nullptr);
  });
  EXPECT_EQ(steps, 1);
  EXPECT_EQ(ctx.time.steps(), 0U);
}

void fail_step() { throw std::logic_error("called"); }

TEST_F(Contexts, AStepCanBeAPlainFunction) {
  EXPECT_THROW(ctx.tick(fail_step), std::logic_error);
  EXPECT_THROW(ctx.tick(&fail_step), std::logic_error);
}

}  // namespace
}  // namespace takt::test
