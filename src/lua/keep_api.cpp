// takt.keep.

#include "lua/call.hpp"

namespace takt::lua {
namespace {

int keep(Call& c) {
  if (c.is(1, LUA_TSTRING)) {
    c.binding.text = c.ctx.keep(std::string(text_at(c.state, 1)));
    return c.give_text();
  }
  if (c.is(1, LUA_TBOOLEAN)) return c.give(c.ctx.keep(c.flag(1)));
  if (!c.has(1)) return c.give(std::optional<bool>());
  if (!c.is(1, LUA_TNUMBER)) c.reject(1, "value", "a number, a string or a boolean");
#if LUA_VERSION_NUM >= 503
  if (lua_isinteger(c.state, 1)) return c.give(c.ctx.keep(lua_tointeger(c.state, 1)));
#endif
  return c.give(c.ctx.keep(static_cast<double>(lua_tonumber(c.state, 1))));
}

constexpr Entry keep_entries[] = {{"keep", keep}};

}  // namespace

void add_keep(const Tables& tables) { tables.add("takt", keep_entries); }

}  // namespace takt::lua
