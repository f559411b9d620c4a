#include "demo/demo.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "demo/arena.hpp"
#include "demo/menu.hpp"
#include "demo/scene.hpp"

namespace takt::cli {
namespace {

using demo::Entry;

Action define_fast_forward(Actions& actions) {
  const Action action = actions.button("fast forward");
  for (const char* binding : {"F", "Pad Right Shoulder"}) actions.bind(action, binding);
  return action;
}

class Demo final : public App {
 public:
  explicit Demo(const std::filesystem::path& bindings_file)
      : menu_(ctx, arena_.controls, fast_forward_, bindings_file) {}

  void step() override {
    arena_.step();
    scene_.note_step();
  }

  bool frame() override {
    ctx.time.set_fast_forward(ctx.actions.held(fast_forward_) ? 4 : 1);
    return menu_.frame();
  }

  void draw(Canvas& canvas) override {
    const auto hint = [&](const char* label, Action action) {
      return Entry{label, ctx.actions.prompt(action)};
    };
    const demo::Controls& controls = arena_.controls;
    scene_.draw(canvas);
    menu_.draw(canvas);
    demo::draw_hud(canvas, ctx, arena_);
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

 private:
  demo::Arena arena_{ctx};
  demo::Scene scene_{ctx, arena_};
  Action fast_forward_ = define_fast_forward(ctx.actions);
  demo::Menu menu_;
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

int run_demo(const RunOptions& options, const std::string& bindings_file) {
  // An input file is written for the default bindings.
  const bool is_played = !options.headless && options.input_file.empty();
  Demo demo(bindings_file.empty() && is_played ? players_bindings_file()
                                               : std::filesystem::path(bindings_file));
  options.headless ? run_headless(demo, options) : run_in_window(demo, options, "takt demo");
  demo.print_outcome();
  return Done;
}

}  // namespace takt::cli
