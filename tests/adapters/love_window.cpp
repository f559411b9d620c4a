// The suite as a Lua module, which real LÖVE loads from tests/adapters/love/main.lua.

#include <lua.hpp>
#include <stdexcept>
#include <takt/lua/lua.hpp>

#include "adapters/sdl2_devices.hpp"
#include "support/game.hpp"

namespace takt::test {
namespace {

lua_State* love = nullptr;

/// Gives whether the code's result is true.
bool run(const std::string& code) {
  if (luaL_loadstring(love, code.c_str()) != 0 || lua_pcall(love, 0, 1, 0) != 0)
    throw std::runtime_error(lua_tostring(love, -1));
  const bool result = lua_toboolean(love, -1) != 0;
  lua_pop(love, 1);
  return result;
}

class LoveWindow final : public Sdl2Devices {
 public:
  explicit LoveWindow(Context& ctx) {
    if (const auto error = lua::open(love, ctx)) throw std::runtime_error(*error);
    run(std::string("window.open('") + title + "')");
  }
  ~LoveWindow() override {
    while (SDL_NumJoysticks() > 0) SDL_JoystickDetachVirtual(0);
    static_cast<void>(luaL_dostring(love, "window.close()"));
  }

  void pump() override {
    SDL_WaitEventTimeout(nullptr, 5);
    run("window.pump()");
  }
  [[nodiscard]] bool has_handle(int pad) override {
    return run("return require('takt').love_pad(" + std::to_string(pad) + ")");
  }
  [[nodiscard]] Abilities abilities() const override {
    return {.pad_buttons = 15, .has_gyro = false};
  }
};

TEST_F(Game, TheGamesOwnCallbackGetsRepeatsOnlyIfItAsks) {
  const LoveWindow window(ctx);
  const std::string hold =
      "window.presses = 0 for i = 1, 5 do love.handlers.keypressed('a', 'a', i > 1) end ";
  EXPECT_TRUE(run(hold + "return window.presses == 1 and not love.keyboard.hasKeyRepeat()"));
  EXPECT_TRUE(run("love.keyboard.setKeyRepeat(true) " + hold + "return window.presses == 5"));
}

}  // namespace

std::unique_ptr<TestWindow> TestWindow::open(Context& ctx) {
  return std::make_unique<LoveWindow>(ctx);
}

}  // namespace takt::test

extern "C" int luaopen_love_conformance(lua_State* state) {
  takt::test::love = state;
  testing::InitGoogleMock();
  lua_pushinteger(state, RUN_ALL_TESTS());
  return 1;
}
