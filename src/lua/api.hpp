#pragma once

// Lua's C API, and the little in which its versions differ.
//
// Lua raises errors with longjmp, which skips destructors, and nearly every call can raise. So code
// that calls Lua has no object with a destructor alive: it reads its arguments, then calls C++,
// then pushes results that are plain values or that Lua owns through `make_value`.

#include <lua.hpp>
#include <memory>
#include <new>
#include <string_view>

namespace takt::lua {

inline std::size_t length_of(lua_State* state, int index) {
#if LUA_VERSION_NUM >= 502
  return lua_rawlen(state, index);
#else
  return lua_objlen(state, index);
#endif
}

inline void push_whole(lua_State* state, long long value) {
#if LUA_VERSION_NUM >= 503
  lua_pushinteger(state, value);
#else
  lua_pushnumber(state, static_cast<lua_Number>(value));
#endif
}

/// Valid while the value stays on the stack. A number is turned into a string where it is.
inline std::string_view text_at(lua_State* state, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(state, index, &size);
  return {text, size};
}

/// Pushes a userdata with a `T` that the collector destroys, so it may be alive across a raise.
template <class T>
T& make_value(lua_State* state) {
  static_assert(std::is_nothrow_default_constructible_v<T> && alignof(T) <= alignof(double));
  void* memory = lua_newuserdata(state, sizeof(T));
  lua_createtable(state, 0, 1);
  lua_pushcfunction(state, [](lua_State* collecting) {
    std::destroy_at(static_cast<T*>(lua_touserdata(collecting, 1)));
    return 0;
  });
  lua_setfield(state, -2, "__gc");
  T& value = *new (memory) T();
  lua_setmetatable(state, -2);
  return value;
}

/// Empties such a value now, since the collector does not know how much memory it holds.
template <class T>
int give_back(T& value, int results) {
  value = T();
  return results;
}

[[noreturn]] inline void raise(lua_State* state) {
  for (;;) lua_error(state);
}

}  // namespace takt::lua
