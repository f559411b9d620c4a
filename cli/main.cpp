#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <takt/bindings/bindings.hpp>

#include "demo/demo.hpp"
#include "recordings.hpp"
#include "run/run.hpp"
#include "saved_games.hpp"

namespace takt::cli {
namespace {

// Unlike CLI::Range, this also refuses NaN.
CLI::Validator between(double low, double high) {
  const auto check = [=](const std::string& text) {
    double value = 0;
    const bool fits = CLI::detail::lexical_cast(text, value) && value >= low && value <= high;
    return fits ? std::string() : fmt::format("{} is not a number from {} to {}", text, low, high);
  };
  return {check, ""};
}

// CLI::ExistingFile makes its path from `char`, which not every library reads as UTF-8.
CLI::Validator existing_file() {
  const auto check = [](const std::string& name) -> std::string {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(path_of(name), ignored);
    if (!exists(status)) return "File does not exist: " + name;
    return is_directory(status) ? "File is actually a directory: " + name : "";
  };
  return {check, ""};
}

void add_trace_option(CLI::App& command, RunOptions& options) {
  command.add_option("--trace", options.trace, "Write a new file that Perfetto opens")
      ->type_name("FILE");
}

void add_run_options(CLI::App& command, RunOptions& options) {
  add_trace_option(command, options);
  command.add_flag("--headless", options.headless, "Run without a window, in simulated time");
  command.add_option("--seconds", options.seconds, "Stop after this much real time")
      ->check(between(0, max_duration))
      ->type_name("N");
  command.add_option("--fps", options.fps, "Frames a second (default: the display's, or 60)")
      ->check(between(Pacer::min_rate, Pacer::max_rate))
      ->type_name("N");
  command.add_option("--input", options.input_file, "Play the events in this file")
      ->type_name("FILE");
  command.add_option("--record", options.record, "Record the run to a new file")->type_name("FILE");
}

void add_online_options(CLI::App& command, demo::OnlineOptions& options) {
  const auto add = [&](const char* name, auto& value, const char* type, const char* description) {
    return command.add_option(name, value, description)->type_name(type)->group("Network");
  };
  const auto add_time = [&](const char* name, Duration& time, const char* description) {
    const auto set = [&time](double milliseconds) { time = milliseconds / 1000; };
    command.add_option_function<double>(name, set, description)
        ->check(between(0, 2000))
        ->type_name("MS")
        ->group("Network");
  };
  CLI::Option* host =
      add("--host", options.host, "ADDRESS:PORT", "Host a game there; port 0 is any");
  CLI::Option* join =
      add("--join", options.join, "ADDRESS:PORT", "Join the game there")->excludes(host);
  add("--key", options.key, "KEY", "What guests must know (default for a host: a random one)");
  add("--players", options.game.players, "N", "How many the host's game is for (default: 2)")
      ->check(CLI::Range(1, max_players))
      ->needs(host);
  add("--name", options.name, "NAME", "Come back under the same name to get the same seat")
      ->needs(join);
  command.add_flag("--watch", options.watches, "Join as a spectator")
      ->needs(join)
      ->group("Network");
  add("--delay", options.game.delay, "N", "Steps of input delay (default: by the ping)")
      ->check(CLI::Range(0, NetworkGame::max_delay));
  add("--window", options.game.window, "N", "Steps that it may predict (default: 8); 0 is lockstep")
      ->check(CLI::Range(0, NetworkGame::max_window));
  add_time("--lag", options.weather.lag, "Hold back each packet that this machine sends");
  add_time("--jitter", options.weather.jitter, "And by up to so much more");
  const auto set_loss = [&options](double percent) { options.weather.loss = percent / 100; };
  command.add_option_function<double>("--loss", set_loss, "Lose so many of them")
      ->check(between(0, 100))
      ->type_name("PERCENT")
      ->group("Network");
}

int replay_any(const RunOptions& options, const std::string& file) {
  const std::string program = program_of(file);
  if (program == "demo") return replay_demo(options, file);
  if (program == "run") return replay_scripts(options, file);
  throw UsageError(file + ": it is not of the demo or a script; only its own game can replay it");
}

int run_command(int argc, char** argv) {
  CLI::App app("Time and input for games", "takt");
  app.set_version_flag("--version", "takt " TAKT_VERSION);
  app.require_subcommand(1);
  int status = Done;

  RunOptions options;
  CLI::App& demo = *app.add_subcommand("demo", "Play a small arena game");
  add_run_options(demo, options);
  std::string bindings_file;
  demo.add_option("--bindings", bindings_file, "Where the player's own bindings are kept")
      ->type_name("FILE");
  std::string save_file;
  demo.add_option("--save", save_file, "Where the quick save is kept")->type_name("FILE");
  demo::OnlineOptions online;
  add_online_options(demo, online);
  demo.callback([&] { status = run_demo(options, bindings_file, save_file, online); });

  std::string file;
  const auto add_command = [&](const char* name, const char* description, const char* what) {
    CLI::App* command = app.add_subcommand(name, description);
    command->add_option("file", file, what)->type_name("FILE")->required()->check(existing_file());
    return command;
  };
  CLI::App& replay = *add_command(
      "replay", "Play a recording of the demo or a script, and check its hashes", "A recording");
  replay.add_flag("--headless", options.headless, "Only check it");
  add_trace_option(replay, options);
  replay
      .add_option("--record", options.record, "Record the replay to a new file, in today's format")
      ->type_name("FILE");
  replay.callback([&] { status = replay_any(options, file); });
  const char* either = "A recording, or a saved game";
  add_command("inspect", "Print a recording's events as an input file, or a saved game as JSON",
              either)
      ->callback([&] {
        status = is_saved_game(file) ? inspect_saved_game(file) : inspect_recording(file);
      });
  std::string other;
  add_command("diff", "Print where two recordings first differ, or all that two saved games do",
              either)
      ->callback(
          [&] { status = (is_saved_game(file) ? diff_saved_games : diff_recordings)(file, other); })
      ->add_option("other", other, "Another")
      ->type_name("FILE")
      ->required();

  CLI::App& check =
      *app.add_subcommand("check", "Check a bindings file, and print it in canonical form");
  check.add_option("file", file, "A TOML file")->type_name("BINDINGS.toml")->required();
  check.callback([&] {
    const bindings::Checked checked = bindings::check(path_of(file));
    if (checked.error) throw UsageError(*checked.error);
    fmt::print("{}", checked.canonical);
  });

  Scripts scripts;
  CLI::App& script = *app.add_subcommand("run", "Run a Lua script, and again when it is saved");
  script.add_option("script", scripts.main, "A script in the Lua 5.1 dialect")
      ->type_name("SCRIPT.lua");
  script.add_option("--on-key", scripts.on_keys, "Run a script on each press of a key")
      ->type_name("KEY=SCRIPT.lua")
      ->allow_extra_args(false);
  add_run_options(script, options);
  script.callback([&] { status = run_scripts(scripts, options); });

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Done : BadUsage;
  }
  return status;
}

}  // namespace
}  // namespace takt::cli

int main(int argc, char** argv) {
  try {
    return takt::cli::run_command(argc, argv);
  } catch (const takt::cli::Logged& end) {
    return end.status;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "takt: %s\n", error.what());
    return dynamic_cast<const takt::cli::UsageError*>(&error) ? takt::cli::BadUsage
                                                              : takt::cli::Failed;
  }
}
