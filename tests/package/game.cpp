#include <cstdio>
#include <takt/takt.hpp>

#ifdef WITH_LUA
#include <lua.hpp>
#include <takt/lua/lua.hpp>
#endif

int main() {
  takt::Context ctx;
#ifdef WITH_LUA
  const std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), lua_close);
  luaL_openlibs(state.get());
  if (takt::lua::open(state.get(), ctx) ||
      takt::lua::run(state.get(), "mod", "require('takt').time.after('done', 0.1)")) {
    return 1;
  }
#else
  ctx.time.after("done", 0.1);
#endif
  while (!ctx.time.fired("done")) ctx.tick();
  std::printf("fired after %d steps\n", static_cast<int>(ctx.time.steps()));
}
