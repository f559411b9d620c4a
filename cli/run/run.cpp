#include "run/run.hpp"

#include <fmt/core.h>

#include <lua.hpp>
#include <takt/lua/lua.hpp>

#include "run/script_file.hpp"
#include "run/script_view.hpp"
#include "run/watchdog.hpp"

namespace takt::cli {
namespace {

using Tone = ScriptView::Tone;

std::vector<ScriptFile> read_scripts(const Scripts& scripts) {
  std::vector<ScriptFile> files;
  if (!scripts.main.empty()) files.emplace_back(scripts.main, std::nullopt);
  for (const std::string& option : scripts.on_keys) {
    const std::size_t equals = option.find('=', 1);
    const auto key = parse_button(option.substr(0, equals));
    if (!key || equals == std::string::npos) {
      throw UsageError(
          fmt::format("--on-key {}: expected a key and a script, as in F5=menu.lua", option));
    }
    files.emplace_back(option.substr(equals + 1), key);
  }
  if (files.empty()) throw UsageError("run needs a script, or --on-key");
  return files;
}

class ScriptHost final : public App {
 public:
  explicit ScriptHost(std::vector<ScriptFile> files)
      : App({.log = [this](std::string_view line) { show(line, Tone::Error); }}),
        files_(std::move(files)) {
    if (!state_) throw std::bad_alloc();
    luaL_openlibs(lua());
    const auto note_failure = [this](std::string_view error) {
      failed = true;
      view_.mark_error(error);
    };
    const auto print = [this](std::string_view line) { show(line, Tone::Output); };
    if (const lua::Error error = lua::open(lua(), ctx, {print, note_failure}))
      throw std::runtime_error(*error);
    if (const lua::Error error = lua::guard(lua())) throw std::runtime_error(*error);
    console().set_clipboard([this] { return clipboard ? clipboard() : ""; });
    for (const ScriptFile& file : files_) {
      report(file.key ? lua::check(lua(), file.path, file.source)
                      : lua::run(lua(), file.path, file.source));
    }
  }

  void step() override {}

  bool frame() override {
    watchdog_.feed();
    for (ScriptFile& file : files_) {
      // A key that is typed into the console runs nothing.
      const bool is_typed = file.key && console().is_open() && types_text(*file.key);
      const int presses = file.key && !is_typed ? ctx.input.raw().press_count(*file.key) : 0;
      for (int i = 0; i < presses; ++i) report(lua::run(lua(), file.path, file.source));
    }
    if (file_check_.tick()) {
      std::fflush(stdout);
      for (ScriptFile& file : files_) reload_if_saved(file);
    }
    return !lua::stopped(lua());
  }

  void draw(Canvas& canvas) override {
    view_.draw(canvas, std::filesystem::path(files_.front().path).filename().string(), ctx,
               console());
  }

  [[nodiscard]] bool is_idle() const override {
    const Time& time = ctx.time;
    const bool game_goes_on = time.timers_waiting_for(Clock::Game) > 0 && time.scale() > 0;
    const bool steps_go_on =
        !time.is_paused() && !time.manual_stepping() &&
        (game_goes_on || time.timers_waiting_for(Clock::Step) > lua::waits_for_keys(lua()));
    const std::size_t only_waiting_for_keys = console().is_open() ? 1 : 0;
    return !steps_go_on && time.timers_waiting_for(Clock::Real) <= only_waiting_for_keys &&
           ctx.events.size() == 0;
  }

  bool failed = false;

 private:
  static bool types_text(Button key) {
    return key.device() == Device::Keyboard &&
           KeyboardLayout::varies(static_cast<Key>(key.index() % Button::first_position));
  }

  [[nodiscard]] lua_State* lua() const { return state_.get(); }
  [[nodiscard]] TextConsole& console() const { return *lua::console(lua()); }
  void show(std::string_view line, Tone tone) { view_.add(line, tone, ctx.time.real_elapsed()); }

  void report(const lua::Error& error) {
    if (error) show(*error, Tone::Error);
    failed = failed || error;
  }

  void reload_if_saved(ScriptFile& file) {
    std::optional<std::string> text;
    try {
      text = file.saved_text();
    } catch (const UsageError& error) {
      show(error.what(), Tone::Error);
    }
    if (!text) return;
    if (const lua::Error error = lua::check(lua(), file.path, *text)) {
      return show(*error + "; the old script runs on", Tone::Error);
    }
    file.source = std::move(*text);
    show("reloaded " + file.path, Tone::Note);
    lua::release(lua(), file.path);
    if (!file.key) report(lua::run(lua(), file.path, file.source));
  }

  std::vector<ScriptFile> files_;
  ScriptView view_;
  Interval file_check_{0.1};
  Watchdog watchdog_;
  std::unique_ptr<lua_State, decltype(&lua_close)> state_{luaL_newstate(), lua_close};
};

}  // namespace

int run_scripts(const Scripts& scripts, const RunOptions& options) {
  ScriptHost host(read_scripts(scripts));
  if (!options.headless) std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  if (host.frame())
    options.headless ? run_headless(host, options) : run_in_window(host, options, "takt run");
  return host.failed ? Failed : Done;
}

}  // namespace takt::cli
