#include "run/run.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include "recordings.hpp"
#include "run/script_host.hpp"
#include "viewer.hpp"

namespace takt::cli {
namespace {

namespace fs = std::filesystem;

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

// Line ends do not count, since version control changes them.
std::string fingerprint(std::string source) {
  std::erase(source, '\r');
  return fmt::format("{:016x}", XXH3_64bits(source.data(), source.size()));
}

fs::path folder_of(const std::string& file) { return fs::absolute(path_of(file)).parent_path(); }

replay::Values describe(const std::vector<ScriptFile>& files, const std::string& recording) {
  replay::Values values{{program_value, "run"}};
  for (const ScriptFile& file : files) {
    const std::string script = fmt::format("takt.script.{}", &file - files.data() + 1);
    values[script] = file.path;
    const fs::path place = fs::absolute(path_of(file.found_at.empty() ? file.path : file.found_at));
    values[script + ".from_here"] =
        name_of(place.lexically_proximate(folder_of(recording)).generic_u8string());
    values[script + ".hash"] = fingerprint(file.source);
    if (file.key) values[script + ".key"] = name(*file.key);
  }
  return values;
}

// A script is where it was from the recording, or as it was typed, or beside the recording.
std::vector<ScriptFile> find_scripts(replay::Values values, const std::string& recording,
                                     ScriptHost& host) {
  std::vector<ScriptFile> files;
  for (std::string script;
       values.contains(script = fmt::format("takt.script.{}", files.size() + 1));) {
    const std::string& path = values[script];
    const fs::path folder = folder_of(recording);
    std::optional<ScriptFile> found;
    for (const fs::path& place : {folder / path_of(values[script + ".from_here"]), path_of(path),
                                  folder / path_of(path).filename()}) {
      std::error_code missing;
      if (!fs::is_regular_file(place, missing)) continue;
      ScriptFile candidate(name_of(place), parse_button(values[script + ".key"]));
      if (!found || fingerprint(candidate.source) == values[script + ".hash"])
        found = std::move(candidate);
    }
    if (!found) {
      throw UsageError(fmt::format("{}: its script {} is not there; put it beside the recording",
                                   recording, on_one_line(path)));
    }
    if (fingerprint(found->source) != values[script + ".hash"])
      host.note(found->path + " has changed since it was recorded");
    found->found_at = std::exchange(found->path, path);  // as in the messages that were recorded
    files.push_back(std::move(*found));
  }
  if (files.empty()) throw UsageError(recording + ": it names no script");
  return files;
}

// Plays recorded frames at the pace that the viewer sets. The window's keys go to this context, and
// the recorded ones to the scripts'.
class ScriptReplay final : public App {
 public:
  explicit ScriptReplay(ScriptHost& host) : host_(host) {}

  void step() override {}
  bool play_frame() {
    if (is_idle()) return false;
    host_.ctx.advance(0);
    return is_alive_ = host_.frame();
  }

  bool frame() override {
    host_.watchdog.feed();
    const Viewer::Request request = viewer_.read(ctx);
    const Time& played = host_.ctx.time;
    if (!ctx.time.is_paused()) position_ += ctx.time.real_delta() * ctx.time.fast_forward();
    if (request.steps > 0) position_ = played.real_elapsed() + (request.steps > 1 ? 5 : 1e-9);
    const Stamp start;
    while (played.real_elapsed() < position_ && start.elapsed() < max_delta && play_frame()) {
    }
    position_ = std::min(position_, played.real_elapsed());
    if (request.takes_over && is_alive_) {
      outcome = Outcome(*host_.player, played.steps());
      host_.player.reset();
      host_.clipboard = clipboard;
      successor = &host_;
    }
    return !request.quits;
  }

  void draw(Canvas& canvas) override {
    host_.draw(canvas);
    if (host_.player) viewer_.draw(canvas, ctx, *host_.player, host_.ctx.time.steps());
  }
  [[nodiscard]] bool is_idle() const override { return !is_alive_ || host_.player->is_finished(); }

  Context& inspected() override { return host_.ctx; }
  [[nodiscard]] bool takes_controls() const override { return false; }
  std::optional<inspector::Scrubber> scrubber() override {
    return scrubber_for(*host_.player, [this](std::uint64_t step) {
      while (host_.ctx.time.steps() < step && play_frame())
        position_ = host_.ctx.time.real_elapsed();
    });
  }

  std::optional<Outcome> outcome;  ///< Up to where the viewer took over.

 private:
  ScriptHost& host_;
  Viewer viewer_{.goes_back = false};
  double position_ = 0;
  bool is_alive_ = true;
};

}  // namespace

int run_scripts(const Scripts& scripts, const RunOptions& options) {
  std::vector<ScriptFile> files = read_scripts(scripts);
  ScriptHost host;
  if (!options.record.empty()) {
    host.recorder.emplace(host.ctx, path_of(options.record), describe(files, options.record),
                          replay::Mode::Frames);
    if (host.recorder->error()) return BadUsage;  // which it has logged
  }
  if (!options.headless) std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  host.start(std::move(files));
  if (host.frame()) run(host, options, "takt run");
  return host.failed ? Failed : Done;
}

int replay_scripts(const RunOptions& options, const std::string& file) {
  ScriptHost host;
  host.player.emplace(host.ctx, path_of(file), replay::Mode::Frames);
  if (host.player->error()) throw UsageError(*host.player->error());
  if (!options.headless) std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  std::vector<ScriptFile> files = find_scripts(host.player->summary().values, file, host);
  if (!options.record.empty()) {
    host.recorder.emplace(host.ctx, path_of(options.record), describe(files, options.record),
                          replay::Mode::Frames);
    if (host.recorder->error()) return BadUsage;  // which it has logged
  }
  host.start(std::move(files));

  ScriptReplay replay(host);
  if (options.headless) replay.ctx.time.set_fast_forward(max_fast_forward);
  run(replay, options, "takt replay");
  Outcome outcome = replay.outcome ? *replay.outcome : Outcome(*host.player, host.ctx.time.steps());
  if (host.output_differs_in) outcome.add({*host.output_differs_in, "the part output"});
  return outcome.report(stderr);  // so that stdout is what the scripts printed when recorded
}

}  // namespace takt::cli
