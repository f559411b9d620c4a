// Runs each `test` of the Lua files beside this one, in a fresh state.

#include <filesystem>

#include "lua/lua_state.hpp"

namespace takt::test {
namespace {

constexpr const char* folder = TAKT_SOURCE_DIR "/tests/lua";

// Leaves the tests' names in the global `names`, and the tests in `tests`.
bool load_tests(lua_State* state, const std::string& file) {
  return luaL_dofile(state, (std::string(folder) + "/harness.lua").c_str()) == 0 &&
         luaL_dofile(state, file.c_str()) == 0;
}

class Script : public Lua {
 public:
  Script(std::string file, std::string name) : file_(std::move(file)), name_(std::move(name)) {}

  void TestBody() override {
    lua_newtable(state.get());
    lua_pushstring(state.get(), TAKT_SOURCE_DIR);
    lua_setfield(state.get(), -2, "source_dir");
    offer("printed", [](lua_State* running) {
      return lua_pushstring(running, std::exchange(self(running).printed, {}).c_str()), 1;
    });
    offer("logged", [](lua_State* running) {
      std::vector<std::string>& lines = self(running).logged;
      lua_pushstring(running, lines.empty() ? nullptr : lines.front().c_str());
      if (!lines.empty()) lines.erase(lines.begin());
      return 1;
    });
    offer("spend",
          [](lua_State* running) { return self(running).wall += lua_tonumber(running, 1), 0; });
    lua_setglobal(state.get(), "host");
    ASSERT_TRUE(load_tests(state.get(), file_)) << lua_tostring(state.get(), -1);
    const std::string call = "tests[ [[" + name_ + "]] ]()";
    ASSERT_EQ(luaL_dostring(state.get(), call.c_str()), 0) << lua_tostring(state.get(), -1);
    EXPECT_EQ(printed, "") << "the test did not expect this";
  }

 private:
  static Script& self(lua_State* running) {
    return *static_cast<Script*>(lua_touserdata(running, lua_upvalueindex(1)));
  }
  void offer(const char* name, lua_CFunction function) {
    lua_pushlightuserdata(state.get(), this);
    lua_pushcclosure(state.get(), function, 1);
    lua_setfield(state.get(), -2, name);
  }

  std::string file_;
  std::string name_;
};

void register_tests(const std::filesystem::path& file) {
  const std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), lua_close);
  luaL_openlibs(state.get());
  if (!load_tests(state.get(), file.string()))
    throw std::runtime_error(lua_tostring(state.get(), -1));
  lua_getglobal(state.get(), "names");
  for (int i = 1; lua_rawgeti(state.get(), -1, i), lua_isstring(state.get(), -1); ++i) {
    const std::string name = lua_tostring(state.get(), -1);
    lua_pop(state.get(), 1);
    testing::RegisterTest(file.stem().c_str(), name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                          [=]() -> Script* { return new Script(file.string(), name); });
  }
}

const bool registered = [] {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().string().ends_with("_test.lua")) register_tests(entry.path());
  }
  return true;
}();

}  // namespace
}  // namespace takt::test
