#pragma once

// The stopwatch helpers and local clocks as userdata. Each binding has its own metatables, so a
// value can only reach the context that it came from.

#include <new>

#include "lua/call.hpp"

namespace takt::lua {

template <class T>
inline constexpr std::size_t helper_index = std::is_same_v<T, Timer>        ? 0
                                            : std::is_same_v<T, Cooldown>   ? 1
                                            : std::is_same_v<T, Interval>   ? 2
                                            : std::is_same_v<T, Stamp>      ? 3
                                            : std::is_same_v<T, DeltaClock> ? 4
                                                                            : 5;
inline constexpr std::array helper_names{"a Timer", "a Cooldown",   "an Interval",
                                         "a Stamp", "a DeltaClock", "a LocalClock"};

template <class T>
int give_helper(Call& c, const T& value) {
  static_assert(std::is_trivially_destructible_v<T>);
  new (lua_newuserdata(c.state, sizeof(T))) T(value);
  lua_rawgeti(c.state, LUA_REGISTRYINDEX, c.binding.metatables[helper_index<T>]);
  lua_setmetatable(c.state, -2);
  return 1;
}

/// Null if it is something else.
template <class T>
T* helper_at(const Call& c, int index) {
  if (!c.is(index, LUA_TUSERDATA) || !lua_getmetatable(c.state, index)) return nullptr;
  lua_rawgeti(c.state, LUA_REGISTRYINDEX, c.binding.metatables[helper_index<T>]);
  const bool fits = lua_rawequal(c.state, -1, -2);
  lua_pop(c.state, 2);
  return fits ? static_cast<T*>(lua_touserdata(c.state, index)) : nullptr;
}

template <class T>
T& helper(Call& c) {
  T* found = helper_at<T>(c, 1);
  if (!found) c.reject(1, "self", helper_names[helper_index<T>]);
  return *found;
}

/// A method that takes nothing, or seconds.
template <class T, auto Method>
int method(Call& c) {
  T& self = helper<T>(c);
  return c.give_result_of([&] {
    if constexpr (std::is_invocable_v<decltype(Method), T&>) {
      return (self.*Method)();
    } else {
      return (self.*Method)(c.amount(2, "seconds"));
    }
  });
}

template <class T>
void add_helper(const Tables& tables, const char* name, std::span<const Entry> methods) {
  lua_State* state = tables.state;
  lua_newtable(state);
  set_field(state, "__metatable", name);
  lua_newtable(state);
  tables.fill(name, methods);
  lua_setfield(state, -2, "__index");
  tables.binding.metatables[helper_index<T>] = luaL_ref(state, LUA_REGISTRYINDEX);
}

}  // namespace takt::lua
