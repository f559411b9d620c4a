#include "demo/demo.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "demo/arena.hpp"
#include "demo/menu.hpp"
#include "demo/quick_save.hpp"
#include "demo/scene.hpp"
#include "demo/touch_controls.hpp"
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

constexpr const char* players_value = "players";

std::size_t players_in(const replay::Player& recording) {
  const replay::Values& values = recording.summary().values;
  const auto found = values.find(players_value);
  return found == values.end()
             ? 1
             : static_cast<std::size_t>(std::clamp(found->second[0] - '0', 1, max_players));
}

class Demo : public App {
 public:
  /// With a `recording`, that is played.
  Demo(const std::filesystem::path& bindings_file, const std::filesystem::path& save_file,
       const std::string& recording, int players = 1)
      : player(recording.empty() ? nullptr
                                 : std::make_unique<replay::Player>(ctx, path_of(recording))),
        arena_(ctx, player ? players_in(*player) : static_cast<std::size_t>(players)),
        quick_save_(ctx, save_file),
        menu_(ctx, arena_.controls, fast_forward_, bindings_file) {
    touch_.lay_out(window_size, PadButton::South);
  }

  void step() override {
    arena_.step();
    scene_.note_step();
  }

  bool frame() override {
    // Only when it changes, so that the inspector can set it too.
    const bool hurries = ctx.actions.held(fast_forward_);
    if (std::exchange(hurries_, hurries) != hurries) ctx.time.set_fast_forward(hurries ? 4 : 1);
    if (quick_save_.frame()) scene_.start_over();
    return menu_frame();
  }

  void draw(Canvas& canvas) override {
    draw_game(canvas);
    quick_save_.draw(canvas);
    draw_hints(
        canvas,
        {{"Fast-forward", fast_forward_}, {"Save", quick_save_.save}, {"Load", quick_save_.load}});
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
  void draw_game(Canvas& canvas, const std::function<void()>& under_the_menu = nullptr) {
    scene_.draw(canvas);
    if (under_the_menu) under_the_menu();
    menu_.draw(canvas);
    touch_.draw(canvas);
    demo::draw_hud(canvas, ctx, arena_, ctx.network_game() ? ctx.network_game()->local() : 0);
  }

  /// Those that every kind of game has, with `more` before the last.
  void draw_hints(Canvas& canvas, std::initializer_list<std::pair<const char*, Action>> more) {
    const demo::Controls& controls = arena_.controls;
    if (ctx.input.last_device() == Device::Touch) {
      return demo::draw_hints(
          canvas, std::array{Entry{"Move", "Left side"},
                             Entry{arena_.is_over() ? "Play again" : "Dash", "Right side"},
                             Entry{"Menu", "Top right"}});
    }
    std::vector<Entry> hints;
    const auto add = [&](const char* label, Action action) {
      hints.push_back({label, ctx.actions.prompt(action)});
    };
    add("Move", controls.move);
    arena_.wave > 0 && arena_.is_over() ? add("Play again", controls.again)
                                        : add("Dash", controls.dash);
    for (const auto& [label, action] : more) add(label, action);
    add(ctx.network_game() ? "Menu" : "Pause", menu_.pause);
    demo::draw_hints(canvas, hints);
  }

  bool menu_frame() {
    const bool goes_on = menu_.frame();
    const bool asks_again = arena_.is_over() && !ctx.actions.is_active("menu");
    touch_.lay_out(window_size, asks_again ? PadButton::North : PadButton::South);
    return goes_on;
  }

 private:
  demo::Arena arena_;
  demo::Scene scene_{ctx, arena_};
  Action fast_forward_ = define_fast_forward(ctx.actions);
  bool hurries_ = false;
  demo::QuickSave quick_save_;  // before the menu, which loads the player's bindings
  demo::Menu menu_;
  demo::TouchControls touch_{ctx};
};

// The demo over a network, which has no fast-forward and no quick save.
class OnlineDemo final : public Demo {
 public:
  OnlineDemo(const std::filesystem::path& bindings_file, const demo::OnlineOptions& options)
      : Demo(bindings_file, {}, "", options.game.players), online_(ctx, options) {}

  bool frame() override {
    online_.frame();
    return menu_frame();
  }

  void draw(Canvas& canvas) override {
    draw_game(canvas, [&] { online_.draw(canvas); });
    draw_hints(canvas, {});
  }

  [[nodiscard]] bool needs_real_time() const override { return true; }

 private:
  demo::Online online_;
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
    if (folder && *folder) return path_of(folder) / rest / name;
  }
  return {};
}

}  // namespace

int replay_demo(const RunOptions& options, const std::string& file) {
  Replay replay(file);
  if (replay.player->error()) throw UsageError(*replay.player->error());
  std::optional<replay::Recorder> recorder;
  if (!options.record.empty())
    recorder.emplace(replay.ctx, path_of(options.record), replay.player->summary().values);
  if (recorder && recorder->error()) return BadUsage;  // which it has logged
  run(replay, options, "takt replay");
  replay.print_outcome();
  return Outcome(*replay.player, replay.steps).report(stdout);
}

int run_demo(const RunOptions& options, const std::string& bindings_file,
             const std::string& save_file, const demo::OnlineOptions& online) {
  // An input file is written for the default bindings, and must not touch the player's save.
  const bool is_played = !options.headless && options.input_file.empty();
  const auto given_or_players = [&](const std::string& given, const char* name) {
    return given.empty() && is_played ? players_file(name) : path_of(given);
  };
  const std::filesystem::path bindings = given_or_players(bindings_file, "demo.toml");
  const std::unique_ptr<Demo> demo =
      online.is_on()
          ? std::make_unique<OnlineDemo>(bindings, online)
          : std::make_unique<Demo>(bindings, given_or_players(save_file, "demo.saved"), "");
  replay::Values values{{program_value, "demo"}};
  if (online.is_on()) values[players_value] = std::to_string(online.game.players);
  std::optional<replay::Recorder> recorder;
  if (!options.record.empty()) recorder.emplace(demo->ctx, path_of(options.record), values);
  if (recorder && recorder->error()) return BadUsage;  // which it has logged
  run(*demo, options, "takt demo");
  demo->print_outcome();
  return Done;
}

}  // namespace takt::cli
