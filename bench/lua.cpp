// The rows for one Lua. It continues the table of takt_bench.

#include <fmt/core.h>

#include <lua.hpp>
#include <memory>
#include <stdexcept>
#include <takt/lua/lua.hpp>

#include "table.hpp"

namespace takt::bench {
namespace {

// Each defines `update`, for `count` functions that run every 1 to 10 s.
constexpr std::string_view takt_loops = R"(
  local takt = require("takt")
  for i = 1, count do Ess.Loop.start("loop " .. i, period_of(i), work) end
  update = takt.advance
)";
constexpr std::string_view takt_timers = R"(
  local takt = require("takt")
  for i = 1, count do takt.time.every(period_of(i), work) end
  update = takt.advance
)";
constexpr std::string_view scanned_list = R"(
  local timers = {}
  for i = 1, count do timers[i] = { left = period_of(i), period = period_of(i), work = work } end
  function update(delta)
    for i = 1, #timers do
      local timer = timers[i]
      timer.left = timer.left - delta
      if timer.left <= 0 then
        timer.left = timer.left + timer.period
        timer.work()
      end
    end
  end
)";

Work updates(int count, std::string_view source) {
  const auto ctx = std::make_shared<Context>();
  const std::shared_ptr<lua_State> state(luaL_newstate(), lua_close);
  luaL_openlibs(state.get());
  const std::string script = fmt::format(R"(
    local count, done = {}, 0
    local function period_of(i) return 1 + 9 * (i * 7919 % count) / count end
    local function work() done = done + 1; return true end
    local update
    {}
    function run() for _ = 1, 600 do update(1 / 60) end; assert(done >= count) end
  )",
                                         count, source);
  if (const lua::Error error = lua::open(state.get(), *ctx)) throw std::runtime_error(*error);
  if (const lua::Error error = lua::run(state.get(), "bench", script))
    throw std::runtime_error(*error);
  return [ctx, state] {
    lua_getglobal(state.get(), "run");
    lua_call(state.get(), 0, 0);
    return 600;
  };
}

}  // namespace
}  // namespace takt::bench

int main(int argc, char** argv) {
  using namespace takt::bench;
  const Table table(argc > 1 ? argv[1] : "");
  for (const int count : {100, 10'000}) {
    for (const bool loops : {true, false}) {
      table.race(fmt::format("An update of {} Lua {}, on " TAKT_LUA_NAME, count,
                             loops ? "loops" : "timers"),
                 [=] { return updates(count, loops ? takt_loops : takt_timers); },
                 {{"a scanned Lua list", [=] { return updates(count, scanned_list); }}});
    }
  }
}
