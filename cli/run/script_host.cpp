#include "run/script_host.hpp"

#include <xxhash.h>

namespace takt::cli {

using Tone = ScriptView::Tone;

ScriptHost::ScriptHost()
    : App({.log = [this](std::string_view line) { show(line, Tone::Error); }}) {
  if (!state_) throw std::bad_alloc();
  luaL_openlibs(lua());
  const auto note_failure = [this](std::string_view error) {
    failed = true;
    view_.mark_error(error);
  };
  const auto print = [this](std::string_view line) {
    output_hash_ = XXH3_64bits_withSeed(line.data(), line.size(), output_hash_);
    show(line, Tone::Output);
  };
  if (const lua::Error error = lua::open(lua(), ctx, {print, note_failure}))
    throw std::runtime_error(*error);
  if (const lua::Error error = lua::guard(lua())) throw std::runtime_error(*error);
  console().set_clipboard([this] { return ctx.keep(clipboard ? clipboard() : ""); });
  ctx.state.add("output", output_hash_);
}

void ScriptHost::start(std::vector<ScriptFile> files) {
  files_ = std::move(files);
  for (const ScriptFile& file : files_) {
    report(file.key ? lua::check(lua(), file.path, file.source)
                    : lua::run(lua(), file.path, file.source));
  }
}

bool ScriptHost::frame() {
  watchdog.feed();
  for (ScriptFile& file : files_) {
    // A key that is typed into the console runs nothing.
    const bool is_typed =
        file.key && console().is_open() && KeyboardLayout::varies(file.key->key());
    const int presses = file.key && !is_typed ? ctx.input.raw().press_count(*file.key) : 0;
    for (int i = 0; i < presses; ++i) report(lua::run(lua(), file.path, file.source));
  }
  // No step may follow to hash it.
  if (std::exchange(checked_hash_, output_hash_) != output_hash_ &&
      ctx.keep(output_hash_) != output_hash_ && !output_differs_in)
    output_differs_in = ctx.time.steps();
  if (file_check_.tick()) {
    std::fflush(stdout);
    for (ScriptFile& file : files_) player ? void() : reload_if_saved(file);
  }
  return !lua::stopped(lua());
}

void ScriptHost::draw(Canvas& canvas) {
  view_.draw(canvas, name_of(path_of(files_.front().path).filename()), ctx, console(),
             player     ? ""
             : recorder ? "Recording. Saving a script ends that, and reloads it."
                        : "Saving a script reloads it.");
}

bool ScriptHost::is_idle() const {
  const Time& time = ctx.time;
  const bool game_goes_on = time.timers_waiting_for(Clock::Game) > 0 && time.scale() > 0;
  const bool steps_go_on = !time.is_paused() && !time.manual_stepping() &&
                           (game_goes_on || time.timers_waiting_for(Clock::Step) > 0 ||
                            ctx.tasks.count(Waiting::Steps) > 0);
  const std::size_t only_waiting_for_keys = console().is_open() ? 1 : 0;
  return !steps_go_on && time.timers_waiting_for(Clock::Real) <= only_waiting_for_keys &&
         ctx.events.size() == 0;
}

void ScriptHost::show(std::string_view line, Tone tone) {
  view_.add(line, tone, ctx.time.real_elapsed());
}

void ScriptHost::report(const lua::Error& error) {
  if (error) show(*error, Tone::Error);
  failed = failed || error;
}

void ScriptHost::reload_if_saved(ScriptFile& file) {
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
  if (recorder) note("the recording ends here, since a replay has only one version of a script");
  recorder.reset();
  file.source = std::move(*text);
  note("reloaded " + file.path);
  lua::release(lua(), file.path);
  if (!file.key) report(lua::run(lua(), file.path, file.source));
}

}  // namespace takt::cli
