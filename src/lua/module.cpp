// `require "takt"` in a program that knows nothing of takt. The module has a context of its own.

#include "lua/call.hpp"

#ifdef _WIN32
#define TAKT_EXPORT __declspec(dllexport)
#else
#define TAKT_EXPORT __attribute__((visibility("default")))
#endif

extern "C" TAKT_EXPORT int luaopen_takt(lua_State* state) {
  using takt::lua::Binding;
  auto& binding = takt::lua::make_value<std::shared_ptr<Binding>>(state);
  binding = std::make_shared<Binding>(nullptr, takt::lua::Options{});
  open_api(state, *binding);
  return 1;
}
