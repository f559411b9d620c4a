// Mods never harm the game's saves, and never lose what is theirs by a load.

#include "lua/lua_state.hpp"

namespace takt::test {
namespace {

class ModsTest : public Lua {
 protected:
  Bytes save() {
    Bytes bytes;
    EXPECT_EQ(ctx.state.save(bytes), std::nullopt);
    return bytes;
  }
  void load(const Bytes& bytes) { EXPECT_EQ(ctx.state.load(bytes), std::nullopt); }
  void must_run(const std::string& source) {
    EXPECT_EQ(run("local takt = require('takt') " + source), "");
  }
};

TEST_F(ModsTest, NothingOfAModsIsInASavedGameOrInItsWay) {
  Context plain;
  must_run(R"(
    takt.time.every(1, function() end)
    takt.time.every("named", 1)
    takt.time.after(9, 5, takt.time.local_clock())
    Ess.Loop.start("patrol", 1, function() return true end)
    takt.tasks.start(function() takt.tasks.wait_press("F5") end)
    takt.tasks.start(function() takt.tasks.wait(9) end))");
  for (int i = 0; i < 3; ++i) ctx.tick(), plain.tick();
  Bytes expected;
  ASSERT_FALSE(plain.state.save(expected));
  EXPECT_EQ(save(), expected);
  EXPECT_EQ(ctx.hash(), plain.hash());
}

TEST_F(ModsTest, AllThatAModOwnsGoesOnThroughALoadARestoreAndAReset) {
  Snapshot snapshot;
  ctx.save(snapshot);
  const Bytes early = save();
  ticks(600);
  must_run(R"(
    count = 0
    local function add() count = count + 1 return true end
    slow = takt.time.local_clock()
    slow:set_scale(0.5)
    cooldown = takt.time.cooldown(1)
    cooldown:trigger()
    Ess.Loop.start("patrol", 0.25, add)
    takt.time.after(0.5, add, slow)
    takt.time.at(takt.time.elapsed() + 1, add)
    takt.tasks.start(function() takt.tasks.wait(0.5) takt.tasks.wait_steps(30) add() end))");
  ticks(20), load(early);
  ticks(20), ctx.restore(snapshot);
  ticks(19), ctx.reset();
  must_run(
      "assert(count == 3 and not cooldown:ready()) takt.time.at(0.01, function() at = true end)");
  ticks(1);
  must_run(
      "assert(count == 7 and at and cooldown:ready() and math.abs(slow:elapsed() - 0.5) < 1e-6)");
  EXPECT_TRUE(ctx.loops.is_running("patrol"));
}

TEST_F(ModsTest, ASlowMotionEndsOnTimeWhateverIsLoadedOrRestored) {
  must_run("Ess.Easy.Time.slowmo(0.2, 2)");
  ticks(30);
  Snapshot snapshot;
  ctx.save(snapshot);
  const Bytes during = save();
  const auto speed = [&] { return ctx.tick(), ctx.time.slow_motion_scale(); };
  load(during);
  EXPECT_NEAR(speed(), 0.2, 1e-6) << "it goes on after a load";
  ticks(90);
  EXPECT_EQ(speed(), 1);
  load(during);
  EXPECT_EQ(speed(), 1);
  ctx.restore(snapshot);
  EXPECT_EQ(speed(), 1);
}

TEST_F(ModsTest, ABlockThatAModCallsInAStepIsNotSaved) {
  must_run("takt.time.after(0, function() takt.input.block() assert(takt.input.is_blocked()) end)");
  ticks(2);
  EXPECT_TRUE(ctx.input.is_blocked());
  const Bytes blocked = save();
  lua::release(state.get(), "mod.lua");
  load(blocked);
  ctx.tick([&] { EXPECT_FALSE(ctx.input.is_blocked()); });
}

TEST_F(ModsTest, AModsIdsAndNamesNeverReachTheGames) {
  const Bytes empty = save();
  must_run(R"(takt.time.local_clock() takt.time.hit_stop(9) takt.time.every("spawn", 0.01))");
  load(empty);
  const LocalClock clock = ctx.time.local_clock();
  ctx.time.slow_motion(0.5, 9);
  const TimerId spawn = ctx.time.every("spawn", 9);
  must_run(R"(takt.time.every("spawn", 0.01, "step"))");
  ctx.tick([&] { EXPECT_FALSE(ctx.time.fired("spawn")); });
  must_run(R"(assert(takt.time.fired("spawn")))");
  ASSERT_EQ(lua::reload(state.get(), "mod.lua", ""), std::nullopt);
  EXPECT_TRUE(clock.is_alive() && ctx.time.effects().size() == 1 &&
              ctx.time.find("spawn") == spawn);
  must_run(R"(assert(takt.time.remaining("spawn") > 8))");
}

TEST_F(ModsTest, CallbacksDoNotRunAgainInARollback) {
  must_run("count = 0 takt.loops.start('count', 0, function() count = count + 1 end)");
  Snapshot snapshot;
  ctx.save(snapshot);
  ticks(3);
  ctx.restore(snapshot);
  for (int i = 0; i < 4; ++i) ctx.step({});
  must_run("assert(count == 4)");
}

TEST_F(ModsTest, ScriptsThatAreTheGameAreSavedWithIt) {
  state.reset(luaL_newstate());
  luaL_openlibs(state.get());
  ASSERT_EQ(lua::open(state.get(), ctx, {.is_game = true}), std::nullopt);
  must_run("takt.time.after('bell', 1)");
  Context later;
  EXPECT_TRUE(!later.state.load(save()) && later.time.remaining("bell") == 1);
}

}  // namespace
}  // namespace takt::test
