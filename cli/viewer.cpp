#include "viewer.hpp"

#include <fmt/core.h>

#include "demo/hud.hpp"

namespace takt::cli {

Viewer::Request Viewer::read(Context& ctx) const {
  const InputReader& keys = ctx.input.raw();
  Time& time = ctx.time;
  if (keys.pressed(Key::Space)) time.is_paused() ? time.resume() : time.pause();
  if (keys.pressed(Key::Up)) time.set_fast_forward(time.fast_forward() * 2);
  if (keys.pressed(Key::Down)) time.set_fast_forward(time.fast_forward() / 2);
  const int way = int{keys.repeating(Key::Right, 0.4, 0.05)} -
                  int{goes_back && keys.repeating(Key::Left, 0.4, 0.05)};
  return {way * (time.is_paused() ? 1 : 300), keys.pressed(Key::Enter), keys.pressed(Key::Escape)};
}

void Viewer::draw(Canvas& canvas, const Context& ctx, const replay::Player& player,
                  std::uint64_t step) const {
  using demo::Entry;
  canvas.box({0, 598}, {Canvas::size.x, 42}, 0, palette::night);
  demo::draw_hints(
      canvas, std::array{Entry{"Pause", "Space"},
                         Entry{ctx.time.is_paused() ? "Step" : "Seek", goes_back ? "← →" : "→"},
                         Entry{fmt::format("Speed ×{}", ctx.time.fast_forward()), "↑ ↓"},
                         Entry{"Take over", "Enter"}});
  canvas.text({936, 615},
              fmt::format("Step {} of {}{}", step, player.summary().steps,
                          player.mismatch() ? ", differing" : ""),
              {14, player.mismatch() ? palette::pink : palette::dim, TextStyle::Regular, 1});
}

}  // namespace takt::cli
