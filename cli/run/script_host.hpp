#pragma once

#include <lua.hpp>
#include <takt/lua/lua.hpp>
#include <takt/replay/replay.hpp>

#include "run/script_file.hpp"
#include "run/script_view.hpp"
#include "run/watchdog.hpp"

namespace takt::cli {

/// Scripts under the guard, with their log and their console.
class ScriptHost final : public App {
 public:
  ScriptHost();

  /// Runs those that have no key. Set `recorder` or `player` first.
  void start(std::vector<ScriptFile> files);

  void step() override {}
  bool frame() override;
  void draw(Canvas& canvas) override;
  [[nodiscard]] bool is_idle() const override;

  [[nodiscard]] bool takes_controls() const override { return !recorder; }

  void note(std::string_view line) { show(line, ScriptView::Tone::Note); }

  std::optional<replay::Recorder> recorder;
  std::optional<replay::Player> player;
  Watchdog watchdog;
  bool failed = false;
  std::optional<std::uint64_t> output_differs_in;  ///< The last step by then, of a replay.

 private:
  [[nodiscard]] lua_State* lua() const { return state_.get(); }
  [[nodiscard]] TextConsole& console() const { return *lua::console(lua()); }
  void show(std::string_view line, ScriptView::Tone tone);
  void report(const lua::Error& error);
  void reload_if_saved(ScriptFile& file);

  std::vector<ScriptFile> files_;
  ScriptView view_;
  std::uint64_t output_hash_ = 0;  // stands for the scripts' state, which cannot be hashed
  std::uint64_t checked_hash_ = 0;
  Interval file_check_{0.1};
  std::unique_ptr<lua_State, decltype(&lua_close)> state_{luaL_newstate(), lua_close};
};

}  // namespace takt::cli
