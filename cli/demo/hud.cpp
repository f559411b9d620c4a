#include "demo/hud.hpp"

#include <fmt/core.h>

#include "demo/scene.hpp"

namespace takt::demo {
namespace {

namespace palette = cli::palette;
using cli::Canvas;
using cli::TextStyle;

constexpr Vec2 centre = Canvas::size * 0.5F;

void draw_figure(Canvas& canvas, float x, float align, std::string_view caption,
                 std::string_view figure, cli::Color color = palette::white) {
  canvas.text({x, 18}, caption, {11, palette::dim, TextStyle::Regular, align});
  canvas.text({x, 42}, figure, {22, color, TextStyle::Bold, align});
}

std::string speed_of(const Time& time) {
  if (time.is_paused()) return "paused";
  if (time.is_frozen()) return "hit-stop";
  return fmt::format("×{:.1f}", time.slow_motion_scale() * time.fast_forward());
}

void draw_banner(Canvas& canvas, std::string_view title, std::string_view line) {
  canvas.text({centre.x, 190}, title, {40, palette::white, TextStyle::Bold, 0.5F});
  canvas.text({centre.x, 232}, line, {16, palette::dim, TextStyle::Regular, 0.5F});
}

}  // namespace

void draw_hud(Canvas& canvas, const Context& ctx, const Arena& arena, int player) {
  const std::size_t shown =
      player < std::ssize(arena.players) ? static_cast<std::size_t>(player) : 0;
  const int health = arena.players[shown].health;
  canvas.text({24, 18}, "HEALTH", {11, palette::dim});
  for (int i = 0; i < max_health; ++i) {
    canvas.disc({33 + 26 * static_cast<float>(i), 43}, 9,
                i < health ? player_color(shown) : palette::line);
  }
  draw_figure(canvas, 140, 0, "WAVE", std::to_string(arena.wave));
  draw_figure(canvas, centre.x, 0.5F, "SCORE", std::to_string(arena.score));
  if (arena.combo > 1) {
    draw_figure(canvas, 290, 0.5F, "COMBO", fmt::format("×{}", arena.combo), palette::amber);
  }
  const std::string speed = speed_of(ctx.time);
  draw_figure(canvas, 790, 1, "SPEED", speed, speed == "×1.0" ? palette::white : palette::cyan);
  draw_figure(canvas, 936, 1, fmt::format("TIME · {:.0f} FPS", ctx.time.fps()),
              format_time(arena.play_time.elapsed_secs(), true));

  if (ctx.time.is_paused() || arena.wave == 0 || ctx.actions.is_active("menu")) return;
  if (arena.is_over()) {
    draw_banner(canvas, "Game over", fmt::format("{} points by wave {}", arena.score, arena.wave));
  } else if (ctx.time.is_scheduled("wave")) {
    draw_banner(canvas, fmt::format("Wave {} cleared", arena.wave), "");
  } else if (arena.play_time.elapsed_secs() < 2.5) {
    draw_banner(canvas, "Dash through them", "Each hit gives your dash back");
  }
}

void draw_hints(Canvas& canvas, std::span<const Entry> hints) {
  constexpr TextStyle key_style{13, palette::white, TextStyle::Bold};
  float x = 24;
  for (const Entry& hint : hints) {
    const float width = canvas.text_width(hint.keys, key_style) + 16;
    canvas.box({x, 603}, {width, 24}, 5, palette::line);
    canvas.text({x + 8, 615}, hint.keys, key_style);
    x += width + 8;
    x += canvas.text({x, 615}, hint.label, {14, palette::dim}) + 26;
  }
}

void draw_menu(Canvas& canvas, std::string_view title, std::span<const Entry> entries,
               std::size_t chosen, std::string_view note) {
  constexpr float row = 36;
  const bool has_keys = !entries.front().keys.empty();
  const Vec2 extent{has_keys ? 560.0F : 340.0F, 124 + row * static_cast<float>(entries.size())};
  const Vec2 corner = centre - extent * 0.5F;
  canvas.box({0, 60}, {Canvas::size.x, 536}, 0, palette::night.faded(0.65F));
  canvas.box(corner - Vec2{1, 1}, extent + Vec2{2, 2}, 13, palette::line);
  canvas.box(corner, extent, 12, palette::night);
  canvas.text({centre.x, corner.y + 40}, title, {26, palette::white, TextStyle::Bold, 0.5F});
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const float y = corner.y + 96 + row * static_cast<float>(i);
    const cli::Color color = i == chosen ? palette::cyan : palette::dim;
    if (i == chosen)
      canvas.box({corner.x + 20, y - 16}, {extent.x - 40, 32}, 7, color.faded(0.14F));
    canvas.text({has_keys ? corner.x + 36 : centre.x, y}, entries[i].label,
                {17, color, TextStyle::Regular, has_keys ? 0 : 0.5F});
    canvas.text({corner.x + extent.x - 36, y}, entries[i].keys,
                {15, palette::white, TextStyle::Bold, 1});
  }
  canvas.text({centre.x, corner.y + extent.y - 24}, note,
              {13, palette::dim, TextStyle::Regular, 0.5F});
}

}  // namespace takt::demo
