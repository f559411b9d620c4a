// takt.keep, and the generator behind the guard's math.random.

#include <bit>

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

int random_share(Call& c) {
  c.binding.random += 0x9E3779B97F4A7C15;
  return c.give(static_cast<double>(detail::mixed(c.binding.random, 0) >> 11) * 0x1p-53);
}

int seed(Call& c) {
  c.binding.random = detail::mixed(std::bit_cast<std::uint64_t>(c.number(1, "seed")), 0);
  return 0;
}

constexpr Entry keep_entries[] = {{"keep", keep}};
constexpr Entry random_entries[] = {{"random", random_share}, {"seed", seed}};

}  // namespace

void add_keep(const Tables& tables) {
  tables.add("takt", keep_entries);
  tables.add("internal", random_entries);
}

}  // namespace takt::lua
