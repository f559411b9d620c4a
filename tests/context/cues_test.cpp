#include "support/game.hpp"

namespace takt::test {
namespace {

using CuesTest = Game;

TEST_F(CuesTest, EachStartsAndIsConfirmedInTheFrameOfItsStep) {
  ctx.advance(2 * step, [&] { ctx.cues.emit(std::string("hit"), 7, Vec2{1, 2}); });
  ASSERT_EQ(ctx.cues.started().size(), 2U);
  const Cue cue = ctx.cues.started()[1];
  EXPECT_TRUE(cue.name == "hit" && cue.key == 7 && cue.step == 2 &&
              cue.value<Vec2>() == (Vec2{1, 2}));
  EXPECT_TRUE(ctx.cues.confirmed().size() == 2 && ctx.cues.confirmed()[1].id == cue.id);
  EXPECT_THAT(ctx.cues.retracted(), IsEmpty());
  ctx.advance(0);
  EXPECT_TRUE(ctx.cues.started().empty() && ctx.cues.confirmed().empty());
  ctx.cues.emit("hit");
  expect_logged("it is for steps");
}

TEST_F(CuesTest, TheGamesOwnRollbackStartsOnlyThoseThatAreNew) {
  Snapshot snapshot;
  ctx.save(snapshot);
  ticks(20, [&] { ctx.time.steps() == 5 ? ctx.cues.emit("hit", 1) : void(); });
  ctx.restore(snapshot);
  for (int i = 0; i < 20; ++i) {
    ctx.step({}, [&] {
      if (ctx.time.steps() == 7)
        ctx.cues.emit("hit", 1), ctx.cues.emit("hit", 2), ctx.cues.emit("hit", 1);
    });
  }
  ctx.advance(0);
  ASSERT_EQ(ctx.cues.started().size(), 2U);
  EXPECT_EQ(ctx.cues.started()[0].key, 2U);

  ctx.restore(snapshot);  // a restart, whose steps are new
  ticks(5, [&] { ctx.time.steps() == 5 ? ctx.cues.emit("hit", 1) : void(); });
  EXPECT_EQ(ctx.cues.started().size(), 1U);
}

TEST_F(CuesTest, TooManyAreRefused) {
  ctx.tick([&] {
    for (std::size_t i = 0; i <= max_cue_names; ++i) ctx.cues.emit(std::to_string(i));
  });
  expect_logged("max_cue_names");
  ctx.tick([&] {
    for (std::size_t i = 0; i <= max_cues_a_step; ++i) ctx.cues.emit("0", i);
  });
  expect_logged("max_cues_a_step");
  EXPECT_EQ(ctx.cues.started().size(), max_cues_a_step);
}

}  // namespace
}  // namespace takt::test
