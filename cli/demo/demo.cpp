#include "demo/demo.hpp"

#include <fmt/core.h>

#include "demo/arena.hpp"
#include "demo/hud.hpp"
#include "demo/scene.hpp"

namespace takt::cli {
namespace {

using demo::Entry;

class Demo final : public App {
 public:
  void step() override {
    arena_.step();
    scene_.note_step();
  }

  // Menus live in the frame, which goes on while paused.
  bool frame() override {
    ctx.time.set_fast_forward(ctx.held(Key::F) ? 4 : 1);
    if (ctx.time.is_paused()) return use_menu();
    bool pauses = ctx.pressed(Key::Escape);
    for (const Event& event : ctx.input.events()) pauses |= event.type == EventType::FocusLost;
    if (pauses) ctx.time.pause();
    chosen_ = 0;
    return true;
  }

  void draw(Canvas& canvas) override {
    scene_.draw(canvas);
    if (ctx.time.is_paused()) {
      const std::array entries{Entry{"Resume", ""}, Entry{"Quit", ""}};
      demo::draw_menu(canvas, "Paused", entries, chosen_, "Arrows choose, Enter confirms");
    }
    demo::draw_hud(canvas, ctx, arena_);
    std::string letters;
    for (const Key key : {Key::W, Key::A, Key::S, Key::D})
      letters += ctx.events.layout().prompt(key);
    demo::draw_hints(
        canvas, std::array{Entry{"Move", letters + " or arrows"},
                           arena_.is_over() ? Entry{"Play again", "Enter"} : Entry{"Dash", "Space"},
                           Entry{"Fast-forward", "F"}, Entry{"Pause", "Escape"}});
  }

  [[nodiscard]] bool is_idle() const override { return arena_.is_over() || ctx.time.is_paused(); }

  void print_outcome() const {
    fmt::print("{} after {} steps: wave {}, score {}, kills {}, health {}, time {}\n",
               arena_.is_over() ? "game over" : "still alive", ctx.time.steps(), arena_.wave,
               arena_.score, arena_.kills, arena_.player.health,
               format_time(arena_.play_time.elapsed_secs(), true));
  }

 private:
  bool use_menu() {
    if (ctx.input.repeating(Key::Up, 0.4, 0.2) || ctx.input.repeating(Key::Down, 0.4, 0.2)) {
      chosen_ = 1 - chosen_;
    }
    if (ctx.pressed(Key::Enter) && chosen_ == 1) return false;
    if (ctx.pressed(Key::Enter) || ctx.pressed(Key::Escape)) ctx.time.resume();
    return true;
  }

  demo::Arena arena_{ctx};
  demo::Scene scene_{ctx, arena_};
  std::size_t chosen_ = 0;
};

}  // namespace

int run_demo(const RunOptions& options) {
  Demo demo;
  options.headless ? run_headless(demo, options) : run_in_window(demo, options, "takt demo");
  demo.print_outcome();
  return Done;
}

}  // namespace takt::cli
