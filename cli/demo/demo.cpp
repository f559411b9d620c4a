#include "demo/demo.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "demo/arena.hpp"
#include "demo/menu.hpp"
#include "demo/scene.hpp"
#include "recordings.hpp"

namespace takt::cli {
namespace {

using demo::Entry;

Action define_fast_forward(Actions& actions) {
  const Action action = actions.button("fast forward");
  for (const char* binding : {"F", "Pad Right Shoulder"}) actions.bind(action, binding);
  return action;
}

class Demo : public App {
 public:
  /// With a `recording`, that is played.
  Demo(const std::filesystem::path& bindings_file, const std::string& recording)
      : player(recording.empty() ? nullptr : std::make_unique<replay::Player>(ctx, recording)),
        menu_(ctx, arena_.controls, fast_forward_, bindings_file) {}

  void step() override {
    arena_.step();
    scene_.note_step();
  }

  bool frame() override {
    ctx.time.set_fast_forward(ctx.actions.held(fast_forward_) ? 4 : 1);
    return menu_.frame();
  }

  void draw(Canvas& canvas) override {
    draw_game(canvas);
    const auto hint = [&](const char* label, Action action) {
      return Entry{label, ctx.actions.prompt(action)};
    };
    const demo::Controls& controls = arena_.controls;

    demo::draw_hints(canvas,
                     std::array{hint("Move", controls.move),
                                arena_.is_over() ? hint("Play again", controls.again)
                                                 : hint("Dash", controls.dash),
                                hint("Fast-forward", fast_forward_), hint("Pause", menu_.pause)});
  }

  [[nodiscard]] bool is_idle() const override { return arena_.is_over() || ctx.time.is_paused(); }

  void print_outcome() const {
    fmt::print("{} after {} steps: wave {}, score {}, kills {}, health {}, time {}\n",
               arena_.is_over() ? "game over" : "still alive", ctx.time.steps(), arena_.wave,
               arena_.score, arena_.kills, arena_.player.health,
               format_time(arena_.play_time.elapsed_secs(), true));
  }

  std::unique_ptr<replay::Player> player;

 protected:
  void draw_game(Canvas& canvas) {
    scene_.draw(canvas);
    menu_.draw(canvas);
    demo::draw_hud(canvas, ctx, arena_);
  }

 private:
  demo::Arena arena_{ctx};
  demo::Scene scene_{ctx, arena_};
  Action fast_forward_ = define_fast_forward(ctx.actions);
  demo::Menu menu_;
};

// The demo from a recording, with keys for the pace, until the viewer takes over.
class Replay final : public Demo {
 public:
  explicit Replay(const std::string& recording) : Demo({}, recording) {}

  bool frame() override {
    if (is_live_) return Demo::frame();
    steps = ctx.time.steps();
    const InputReader& keys = ctx.input.raw();
    const auto seek = [&](std::uint64_t number) { player->seek(number, [&] { step(); }); };
    if (keys.pressed(Key::Space)) ctx.time.is_paused() ? ctx.time.resume() : ctx.time.pause();
    if (keys.pressed(Key::Up)) ctx.time.set_fast_forward(ctx.time.fast_forward() * 2);
    if (keys.pressed(Key::Down)) ctx.time.set_fast_forward(ctx.time.fast_forward() / 2);
    const std::uint64_t stride = ctx.time.is_paused() ? 1 : 300;
    if (keys.repeating(Key::Right, 0.4, 0.05)) seek(ctx.time.steps() + stride);
    if (keys.repeating(Key::Left, 0.4, 0.05))
      seek(ctx.time.steps() - std::min(ctx.time.steps(), stride));
    if (keys.pressed(Key::Enter)) {
      is_live_ = true;
      player->take_over();
      ctx.time.resume();
    }
    return !player->error() && !keys.pressed(Key::Escape);
  }

  void draw(Canvas& canvas) override {
    if (is_live_) return Demo::draw(canvas);
    draw_game(canvas);
    const std::string place =
        fmt::format("Step {} of {}{}", ctx.time.steps(), player->summary().steps,
                    player->mismatch() ? ", differing" : "");
    demo::draw_hints(canvas, std::array{Entry{"Pause", "Space"},
                                        Entry{ctx.time.is_paused() ? "Step" : "Seek", "← →"},
                                        Entry{"Speed", "↑ ↓"}, Entry{"Take over", "Enter"}});
    canvas.text({936, 615}, place,
                {14, player->mismatch() ? palette::pink : palette::dim, TextStyle::Regular, 1});
  }

  [[nodiscard]] bool is_idle() const override { return player->is_finished(); }

  std::uint64_t steps = 0;  ///< That were replayed.

 private:
  bool is_live_ = false;
};

std::filesystem::path players_bindings_file() {
  for (const auto& [variable, rest] :
       {std::pair("XDG_CONFIG_HOME", "takt"), {"APPDATA", "takt"}, {"HOME", ".config/takt"}}) {
    const char* folder = std::getenv(variable);
    if (folder && *folder) return std::filesystem::path(folder) / rest / "demo.toml";
  }
  return {};
}

}  // namespace

int replay_demo(const RunOptions& options, const std::string& file) {
  Replay replay(file);
  if (replay.player->error()) throw UsageError(*replay.player->error());
  const replay::Values& values = replay.player->summary().values;
  if (!values.contains(program_value) || values.at(program_value) != "demo") {
    throw UsageError(file + ": it is not of the demo; only the game that made it can replay it");
  }
  options.headless ? run_headless(replay, options) : run_in_window(replay, options, "takt replay");
  replay.print_outcome();
  return report_replay(*replay.player, replay.steps);
}

int run_demo(const RunOptions& options, const DemoFiles& files) {
  // An input file is written for the default bindings.
  const bool is_played = !options.headless && options.input_file.empty();
  Demo demo(files.bindings.empty() && is_played ? players_bindings_file()
                                                : std::filesystem::path(files.bindings),
            "");
  std::optional<replay::Recorder> recorder;
  if (!files.record.empty())
    recorder.emplace(demo.ctx, files.record, replay::Values{{program_value, "demo"}});
  if (recorder && recorder->error()) return BadUsage;  // which it has logged
  options.headless ? run_headless(demo, options) : run_in_window(demo, options, "takt demo");
  demo.print_outcome();
  return Done;
}

}  // namespace takt::cli
