#include "demo/demo.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "demo/arena.hpp"
#include "demo/menu.hpp"
#include "demo/quick_save.hpp"
#include "demo/scene.hpp"
#include "recordings.hpp"
#include "viewer.hpp"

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
  Demo(const std::filesystem::path& bindings_file, const std::filesystem::path& save_file,
       const std::string& recording)
      : player(recording.empty() ? nullptr : std::make_unique<replay::Player>(ctx, recording)),
        quick_save_(ctx, save_file),
        menu_(ctx, arena_.controls, fast_forward_, bindings_file) {}

  void step() override {
    arena_.step();
    scene_.note_step();
  }

  bool frame() override {
    // Only when it changes, so that the inspector can set it too.
    const bool hurries = ctx.actions.held(fast_forward_);
    if (std::exchange(hurries_, hurries) != hurries) ctx.time.set_fast_forward(hurries ? 4 : 1);
    if (quick_save_.frame()) scene_.start_over();
    return menu_.frame();
  }

  void draw(Canvas& canvas) override {
    draw_game(canvas);
    quick_save_.draw(canvas);
    const auto hint = [&](const char* label, Action action) {
      return Entry{label, ctx.actions.prompt(action)};
    };
    const demo::Controls& controls = arena_.controls;

    demo::draw_hints(canvas,
                     std::array{hint("Move", controls.move),
                                arena_.is_over() ? hint("Play again", controls.again)
                                                 : hint("Dash", controls.dash),
                                hint("Fast-forward", fast_forward_), hint("Save", quick_save_.save),
                                hint("Load", quick_save_.load), hint("Pause", menu_.pause)});
  }

  [[nodiscard]] bool is_idle() const override { return arena_.is_over() || ctx.time.is_paused(); }

  void print_outcome() const {
    fmt::print("{} after {} steps: wave {}, score {}, kills {}, health {}, time {}\n",
               arena_.is_over() ? "game over" : "still alive", ctx.time.steps(), arena_.wave,
               arena_.score, arena_.kills, arena_.players[0].health,
               format_time(arena_.play_time.elapsed_secs(), true));
  }

  std::unique_ptr<replay::Player> player;

 protected:
  void draw_game(Canvas& canvas) {
    scene_.draw(canvas);
    menu_.draw(canvas);
    demo::draw_hud(canvas, ctx, arena_, 0);
  }

 private:
  demo::Arena arena_{ctx};
  demo::Scene scene_{ctx, arena_, 0};
  Action fast_forward_ = define_fast_forward(ctx.actions);
  bool hurries_ = false;
  demo::QuickSave quick_save_;  // before the menu, which loads the player's bindings
  demo::Menu menu_;
};

// The demo from a recording, with keys for the pace, until the viewer takes over.
class Replay final : public Demo {
 public:
  explicit Replay(const std::string& recording) : Demo({}, {}, recording) {}

  bool frame() override {
    if (is_live_) return Demo::frame();
    const Viewer::Request request = viewer_.read(ctx);
    if (request.steps != 0) {
      const auto wanted = static_cast<std::int64_t>(player->steps()) + request.steps;
      player->seek(static_cast<std::uint64_t>(std::max<std::int64_t>(wanted, 0)), [&] { step(); });
    }
    steps = player->steps();
    if (request.takes_over) {
      is_live_ = true;
      player->take_over();
      ctx.time.resume();
      ctx.time.set_fast_forward(1);
    }
    return !player->error() && !request.quits;
  }

  void draw(Canvas& canvas) override {
    if (is_live_) return Demo::draw(canvas);
    draw_game(canvas);
    viewer_.draw(canvas, ctx, *player, steps);
  }

  [[nodiscard]] bool is_idle() const override { return player->is_finished(); }

  std::optional<inspector::Scrubber> scrubber() override {
    if (is_live_) return std::nullopt;
    return scrubber_for(*player,
                        [this](std::uint64_t number) { player->seek(number, [&] { step(); }); });
  }

  std::uint64_t steps = 0;  ///< That were replayed.

 private:
  Viewer viewer_;
  bool is_live_ = false;
};

std::filesystem::path players_file(const char* name) {
  for (const auto& [variable, rest] :
       {std::pair("XDG_CONFIG_HOME", "takt"), {"APPDATA", "takt"}, {"HOME", ".config/takt"}}) {
    const char* folder = std::getenv(variable);
    if (folder && *folder) return std::filesystem::path(folder) / rest / name;
  }
  return {};
}

}  // namespace

int replay_demo(const RunOptions& options, const std::string& file) {
  Replay replay(file);
  if (replay.player->error()) throw UsageError(*replay.player->error());
  std::optional<replay::Recorder> recorder;
  if (!options.record.empty())
    recorder.emplace(replay.ctx, options.record, replay.player->summary().values);
  if (recorder && recorder->error()) return BadUsage;  // which it has logged
  run(replay, options, "takt replay");
  replay.print_outcome();
  return Outcome(*replay.player, replay.steps).report(stdout);
}

int run_demo(const RunOptions& options, const std::string& bindings_file,
             const std::string& save_file) {
  // An input file is written for the default bindings, and must not touch the player's save.
  const bool is_played = !options.headless && options.input_file.empty();
  const auto given_or_players = [&](const std::string& given, const char* name) {
    return given.empty() && is_played ? players_file(name) : std::filesystem::path(given);
  };
  Demo demo(given_or_players(bindings_file, "demo.toml"), given_or_players(save_file, "demo.saved"),
            "");
  std::optional<replay::Recorder> recorder;
  if (!options.record.empty())
    recorder.emplace(demo.ctx, options.record, replay::Values{{program_value, "demo"}});
  if (recorder && recorder->error()) return BadUsage;  // which it has logged
  run(demo, options, "takt demo");
  demo.print_outcome();
  return Done;
}

}  // namespace takt::cli
