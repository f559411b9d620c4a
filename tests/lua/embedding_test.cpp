#include "lua/lua_state.hpp"

namespace takt::test {
namespace {

constexpr std::string_view owns_everything = R"(
  local takt = require("takt")
  Ess.Loop.start(name .. " loop", 1, function() return true end)
  takt.time.after(0, function() takt.time.every(name, 1) end)
  takt.tasks.start(takt.tasks.wait, 100)
  takt.time.slow_motion(slowness, 100)
  Ess.Easy.Time.slowmo(slowness, 100)
  takt.input.block()
  if name == "a" then
    takt.time.after(0, function() takt.time.hit_stop(100) end)
    Ess.Input.hijackController(function() end)
    Ess.TextConsole.open()
  end
)";

TEST_F(Lua, ReloadingReleasesExactlyWhatTheScriptOwns) {
  ctx.time.every("host", 1);
  ASSERT_EQ(run("local name, slowness = 'b', 0.5 " + std::string(owns_everything), "b"), "");
  ASSERT_EQ(run("local name, slowness = 'a', 0.1 " + std::string(owns_everything), "a"), "");
  ticks(2);
  EXPECT_THAT(lua::reload(state.get(), "a", "\n x = = 1").value_or(""), HasSubstr("a:2:"));
  EXPECT_TRUE(ctx.time.is_frozen() && ctx.time.is_scheduled("a"));

  EXPECT_EQ(lua::reload(state.get(), "a", "Ess.Log(Ess.Loop.isRunning('a loop'))"), std::nullopt);
  EXPECT_EQ(printed, "false\n");
  ctx.events.pad_down(0, PadButton::South);
  ctx.tick();
  EXPECT_FALSE(ctx.time.is_frozen() || ctx.time.is_scheduled("a") ||
               lua::console(state.get())->is_open());
  EXPECT_TRUE(ctx.input.raw().held(PadButton::South) && ctx.input.is_blocked());
  EXPECT_EQ(ctx.time.slow_motion_scale(), 0.5);
  EXPECT_EQ(ctx.time.timer_count(), 5U);

  state.reset();
  ticks(100);
  EXPECT_FALSE(ctx.input.is_blocked());
  EXPECT_EQ(ctx.time.slow_motion_scale(), 1);
  EXPECT_EQ(ctx.time.timer_count(), 1U);
}

TEST_F(Lua, TheJoinsOfAReleasedScriptAreCollected) {
  ASSERT_EQ(run(R"(
    local tasks = require("takt").tasks
    alive = setmetatable({}, { __mode = "k" })
    alive[tasks.start(tasks.all_of, function()
      alive[coroutine.running()] = true
      tasks.wait(9)
    end)] = true)"),
            "");
  lua::release(state.get(), "mod.lua");
  EXPECT_EQ(run("collectgarbage() collectgarbage() assert(not next(alive))"), "");
}

TEST_F(Lua, AValueThatOutlivesItsContextGivesAnError) {
  ASSERT_EQ(run("local name, slowness = 'a', 1 " + std::string(owns_everything)), "");
  ASSERT_EQ(run("timer, ready = require('takt').time.timer(), Ess.Time.cooldown(1)"), "");
  Context moved = std::move(ctx);
  EXPECT_EQ(run("timer:elapsed_secs()"), "");
  moved = Context();
  for (const char* use : {"timer:elapsed_secs()", "ready()", "Ess.Loop.list()"}) {
    EXPECT_THAT(run(use), HasSubstr("its context has ended"));
  }
  ASSERT_EQ(lua::open(state.get(), moved), std::nullopt);
  EXPECT_THAT(run("require('takt').time.timer().elapsed_secs(timer)"),
              HasSubstr("expected a Timer"));
  EXPECT_EQ(run("collectgarbage() require('takt').tick()"), "");
  EXPECT_THAT(lua::open(state.get(), moved).value_or(""), HasSubstr("already"));
}

TEST_F(Lua, PollingDoesNotShowKeysTypedInPrivate) {
  ASSERT_EQ(run("Ess.Input.poll()"), "");
  ctx.input.set_private(true);
  tap(Key::S);
  ctx.tick();
  ctx.input.set_private(false);
  tap(Key::A);
  ctx.tick();
  EXPECT_EQ(run("Ess.Log(table.concat(Ess.Input.poll().pressed, ' '))"), "");
  EXPECT_EQ(printed, "65\n");
}

TEST_F(Lua, AnExceptionFromTheHostsCallbackBecomesALuaError) {
  ctx.time.after(0, [] { throw std::runtime_error("from C++"); });
  EXPECT_EQ(run("require('takt').tick()"), "mod.lua:1: takt.tick: from C++");
}

TEST_F(Lua, SourceAsEditorsSaveItKeepsItsLineNumbers) {
  EXPECT_EQ(run("\xEF\xBB\xBF#!/usr/bin/lua\r\n\r\nerror('here')"), "mod.lua:3: here");
  EXPECT_EQ(run("\x1bLua"), "mod.lua: bytecode is not allowed");
}

TEST_F(Lua, TheGuardLeavesNoWayOut) {
  ASSERT_EQ(run("bytecode = string.dump(function() end)"), "");
  ASSERT_EQ(lua::guard(state.get()), std::nullopt);
  EXPECT_EQ(run(R"(
    assert(not (io or debug or package or dofile or loadfile or jit or newproxy or string.dump))
    assert(not (os.execute or os.remove or os.rename or os.exit or os.getenv or os.tmpname))
    for _, name in ipairs({ "io", "os", "ffi", "debug" }) do assert(not pcall(require, name)) end
    local pieces = { bytecode, "" }
    assert(not (load(bytecode) or load(function() return table.remove(pieces, 1) end)))
    assert(not (loadstring and loadstring(bytecode)))
    local takt = require("takt")
    assert(not (pcall(takt.tick) or pcall(takt.actions.save_overrides, "no/such/folder")))
    assert(select(2, pcall(takt.actions.load_defaults, "absent")):find("no files"))
    assert(select(2, xpcall(error, function() return 5 end)) == 5)
    print(load("return 1")(), coroutine.wrap(function(x) return x end)(2))
  )"),
            "");
  EXPECT_EQ(printed, "1\t2\n");
}

class Runaway : public Lua,
                public testing::WithParamInterface<std::pair<const char*, const char*>> {};

TEST_P(Runaway, IsStoppedForGood) {
  const bool is_time = std::string_view(GetParam().second).starts_with("ran");

  ASSERT_EQ(run("Ess.Loop.start('other', 1, print) function spin() while true do end end"), "");
  ASSERT_EQ(lua::guard(state.get(), {is_time ? 20ms : 1h, 8 << 20, 1000}), std::nullopt);
  run(GetParam().first);
  ticks(2);
  logged.clear();
  EXPECT_THAT(lua::stopped(state.get()).value_or(""), HasSubstr(GetParam().second));
  EXPECT_THAT(run("print('again')"), HasSubstr("stopped"));
  EXPECT_EQ(ctx.time.timer_count(), 0U);
}

constexpr auto runaways = std::to_array<std::pair<const char*, const char*>>({
  {"spin()", "ran without a break"}, {"while true do pcall(spin) end", "ran"},
      {"while true do xpcall(spin, spin) end", "ran"},
      {"while true do coroutine.resume(coroutine.create(spin)) end", "ran"},
      {"local function again() return again() end again()", "ran"},
      {"Ess.Loop.start('a', 0, spin)", "ran"},
      {"require('takt').tasks.start(function() require('takt').tasks.wait(0) spin() end)", "ran"},
      {"pcall(setmetatable, {}, { __gc = spin }) collectgarbage() spin()", "ran"},
#if LUA_VERSION_NUM >= 504
      {"coroutine.wrap(function() local x <close> = setmetatable({}, { __close = spin }) spin() "
       "end)()",
       "ran"},
#endif
      {"local t = {} while true do pcall(function() t[#t + 1] = {} end) end",
       "memory grew past 8 MB"},
      {"pcall(string.rep, 'x', 2 ^ 30)", "memory"},
      {"local t = {} for i = 1, 1e9 do t[i] = Ess.Loop.list() end", "memory"},
      {"while true do pcall(require('takt').time.after, 1, 0) end", "timers grew past 1000"},
});
INSTANTIATE_TEST_SUITE_P(Guard, Runaway, testing::ValuesIn(runaways),
                         [](const auto& each) { return std::to_string(each.index); });

}  // namespace
}  // namespace takt::test
