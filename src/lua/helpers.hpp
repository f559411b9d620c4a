#pragma once

// The stopwatch helpers as userdata. Each binding has its own metatables, so a value can only reach
// the context that it came from.

#include <new>

#include "lua/call.hpp"

namespace takt::lua {

template <class T>
inline constexpr std::size_t helper_index = std::is_same_v<T, Timer>      ? 0
                                            : std::is_same_v<T, Cooldown> ? 1
                                            : std::is_same_v<T, Interval> ? 2
                                            : std::is_same_v<T, Stamp>    ? 3
                                                                          : 4;
inline constexpr std::array helper_names{"a Timer", "a Cooldown", "an Interval", "a Stamp",
                                         "a DeltaClock"};

template <class T>
int give_helper(Call& c, const T& value) {
  static_assert(std::is_trivially_destructible_v<T>);
  new (lua_newuserdata(c.state, sizeof(T))) T(value);
  lua_rawgeti(c.state, LUA_REGISTRYINDEX, c.binding.metatables[helper_index<T>]);
  lua_setmetatable(c.state, -2);
  return 1;
}

template <class T>
T& helper(Call& c, const char* argument = "self") {
  bool fits = c.is(1, LUA_TUSERDATA) && lua_getmetatable(c.state, 1);
  if (fits) {
    lua_rawgeti(c.state, LUA_REGISTRYINDEX, c.binding.metatables[helper_index<T>]);
    fits = lua_rawequal(c.state, -1, -2);
    lua_pop(c.state, 2);
  }
  if (!fits) c.reject(1, argument, helper_names[helper_index<T>]);
  return *static_cast<T*>(lua_touserdata(c.state, 1));
}

}  // namespace takt::lua
