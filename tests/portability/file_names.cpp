// Files whose names are in no ANSI code page. The argument is `script`, as the system passes it.

#include <cstdio>
#include <fstream>
#include <takt/replay/replay.hpp>
#include <takt/state/files.hpp>

#include "support/files.hpp"

namespace {

namespace fs = std::filesystem;

constexpr std::string_view script = "é-ж-語-🎮";

bool check(bool holds, const char* what) {
  if (!holds) std::printf("FAILED: %s\n", what);
  return holds;
}

bool names(const std::optional<std::string>& error, const std::string& text) {
  return error && error->find(text) != std::string::npos;
}

bool the_library_takes_any_name(const fs::path& folder) {
  const std::string name(script);
  const fs::path recording = folder / "run.takt";
  takt::Context ctx({.log = [](std::string_view /*line*/) {}});
  bool ok = check(takt::detail::path_of(script) == folder, "UTF-8 text names a path");
  {
    const takt::replay::Recorder recorder(ctx, recording);
    ctx.tick();
  }
  takt::Context second({.log = [](std::string_view /*line*/) {}});
  const takt::replay::Recorder again(second, recording);
  ok &= check(names(again.error(), name) && names(again.error(), "exists"), "a file is not reused");
  ok &= check(takt::replay::inspect(recording).summary.steps == 1, "a recording is left whole");
  ok &= check(names(takt::replay::inspect(folder / "absent").error, name), "a reader's error");
  const takt::replay::Player player(second, recording, takt::replay::Mode::Frames);
  ok &= check(names(player.error(), name), "a player's error");

  const fs::path saved = folder / "game.saved";
  ok &= check(!takt::save_game(ctx, saved) && !takt::save_game(ctx, saved), "a save is replaced");
  ok &= check(!takt::load_game(ctx, saved), "a save loads");
  ok &= check(names(takt::load_game(ctx, folder / "absent"), name), "a load's error");
#ifdef _WIN32
  ok &= check(takt::detail::name_of(std::wstring{L'a', 0xD800}) == "a\uFFFD", "half a pair");
#endif
  return ok;
}

// As the takt command uses its arguments.
bool an_argument_is_utf8(const std::string& argument) {
  const bool opens = std::ifstream(argument + "/run.takt").is_open();
  return check(argument == script && opens && fs::exists(takt::detail::path_of(argument)),
               "an argument names a file");
}

}  // namespace

int main(int argc, char** argv) {
  const fs::path folder = u8"é-ж-語-🎮";
  std::error_code ignored;
  fs::remove_all(folder, ignored);
  fs::create_directory(folder, ignored);
  const bool ok = the_library_takes_any_name(folder) && (argc < 2 || an_argument_is_utf8(argv[1]));
  fs::remove_all(folder, ignored);
  return ok ? 0 : 1;
}
