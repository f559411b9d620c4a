#pragma once

#include <lua.hpp>
#include <memory>
#include <takt/lua/lua.hpp>

#include "support/game.hpp"

namespace takt::test {

/// A host with a Lua state of its own.
class Lua : public Game {
 protected:
  void SetUp() override {
    luaL_openlibs(state.get());
    const auto print = [this](std::string_view line) { printed.append(line).append("\n"); };
    ASSERT_EQ(lua::open(state.get(), ctx, {.print = print}), std::nullopt);
  }

  /// The error, or "".
  std::string run(std::string_view source, std::string_view name = "mod.lua") {
    return lua::run(state.get(), name, source).value_or("");
  }

  std::string printed;
  std::unique_ptr<lua_State, decltype(&lua_close)> state{luaL_newstate(), lua_close};
};

}  // namespace takt::test
