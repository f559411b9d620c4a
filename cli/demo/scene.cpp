#include "demo/scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace takt::demo {
namespace {

namespace palette = cli::palette;
using cli::Canvas;
using cli::Color;

Color color_of(Enemy::Kind kind) {
  return std::array{palette::pink, palette::amber, palette::violet}[static_cast<std::size_t>(kind)];
}

// A regular polygon with one corner towards `facing`.
void draw_shape(Canvas& canvas, Vec2 centre, Vec2 facing, float radius, std::size_t sides,
                Color color) {
  std::array<Vec2, 6> corners{};
  for (std::size_t i = 0; i < sides; ++i) {
    const float angle = 6.2831853F * static_cast<float>(i) / static_cast<float>(sides);
    const Vec2 turned = facing * std::cos(angle) + Vec2{-facing.y, facing.x} * std::sin(angle);
    corners[i] = centre + turned * radius;
  }
  canvas.polygon(std::span(corners).first(sides), color);
}

}  // namespace

Color player_color(std::size_t player) {
  constexpr std::array colors{palette::cyan,   palette::green,  Color{0xfff275}, Color{0x6f9bff},
                              Color{0xff9f68}, Color{0xf5a8ff}, Color{0xb8ffe8}, palette::dim};
  return colors[player % colors.size()];
}

void Scene::start_over() {
  marks_.clear();
  time_.teleport(ctx_.time.elapsed());
}

void Scene::note_step() {
  const double now = ctx_.time.elapsed();
  if (now < time_.current() && !ctx_.is_rerun()) start_over();  // as in a replay of a load
  time_.set(now);
  if (ctx_.is_rerun()) return;
  std::erase_if(marks_, [&](const Mark& mark) { return mark.born + mark.lifetime < now - 0.1; });
  for (const Player& player : arena_.players) {
    if (player.dashing.ready() || ctx_.time.delta() == 0) continue;
    marks_.push_back({Mark::Kind::Trail,
                      player.place.previous(),
                      {},
                      color_for(player),
                      0.3F,
                      time_.previous()});
  }
}

void Scene::show_cues() {
  const double now = time_.current();
  for (const Cue& cue : ctx_.cues.started()) {
    const auto impact = cue.value<Impact>();
    const bool hurts = impact.kind == Impact::Kind::Hurt;
    const Color color = hurts ? palette::cyan : color_of(impact.enemy);
    const double born = now - 0.03;  // so that the hit-stop holds a burst, not a dot
    shake_ = hurts ? 10 : 4;
    marks_.push_back({Mark::Kind::Ring, impact.place, {}, color, 0.4F, born});
    for (int i = impact.kind == Impact::Kind::Hit ? 8 : 22; i > 0; --i) {
      const Vec2 velocity = Vec2{spread(), spread()} * 380 + impact.push * 220;
      marks_.push_back(
          {Mark::Kind::Spark, impact.place, velocity, color, 0.5F + spread() / 5, born});
    }
    if (hurts) continue;
    marks_.push_back({Mark::Kind::Points,
                      impact.place - Vec2{0, 28},
                      {0, -70},
                      palette::white,
                      0.8F,
                      born,
                      impact.points});
  }
}

void Scene::draw(Canvas& canvas) {
  show_cues();
  shake_ = std::max(shake_ - 40 * ctx_.time.real_delta(), 0.0F);
  origin_ = arena_corner + Vec2{spread(), spread()} * shake_;
  draw_floor(canvas);
  for (const Enemy& enemy : arena_.enemies) draw_enemy(canvas, enemy);
  for (const Mark& mark : marks_) draw_mark(canvas, mark);
  for (const Player& player : arena_.players) {
    if (player.health > 0) draw_player(canvas, player);
  }
}

Color Scene::color_for(const Player& player) const {
  return player_color(static_cast<std::size_t>(&player - arena_.players.data()));
}

void Scene::draw_floor(Canvas& canvas) const {
  const auto slowness = static_cast<float>(1 - ctx_.time.slow_motion_scale());
  canvas.box(origin_ - Vec2{2, 2}, arena_size + Vec2{4, 4}, 12, palette::line);
  if (slowness > 0) {
    canvas.box(origin_ - Vec2{2, 2}, arena_size + Vec2{4, 4}, 12, palette::cyan.faded(slowness));
  }
  canvas.box(origin_, arena_size, 10, palette::floor);
  canvas.glow(origin_ + zone_centre, zone_radius * 1.15F, palette::violet.faded(0.22F));
  canvas.arc(origin_ + zone_centre, zone_radius, 1.5F, 1, palette::violet.faded(0.45F));
  canvas.text(origin_ + zone_centre - Vec2{0, zone_radius - 22}, "SLOW ZONE",
              {11, palette::violet.faded(0.7F), cli::TextStyle::Regular, 0.5F});
  for (int row = 40; row < static_cast<int>(arena_size.y); row += 40) {
    for (int column = 40; column < static_cast<int>(arena_size.x); column += 40) {
      const Vec2 dot{static_cast<float>(column), static_cast<float>(row)};
      canvas.box(origin_ + dot, {1, 1}, 0, palette::line);
    }
  }
}

void Scene::draw_enemy(Canvas& canvas, const Enemy& enemy) const {
  const Vec2 place = origin_ + enemy.place.at(ctx_.time.blend());
  const Color color = color_of(enemy.kind);
  const auto left = static_cast<float>(ctx_.time.remaining(enemy.mood_timer).value_or(0));
  if (enemy.mood == Enemy::Mood::Hatching) {
    const float progress = 1 - left / static_cast<float>(hatch_time);
    canvas.disc(place, enemy.radius() * progress, color.faded(0.2F));
    return canvas.arc(place, enemy.radius() + 4, 1.5F, progress, color.faded(0.8F));
  }
  if (enemy.mood == Enemy::Mood::Aiming) {
    canvas.line(place, place + enemy.facing * (330 - 400 * left), 2, color.faded(0.35F));
  }
  const std::size_t sides =
      std::array<std::size_t, 3>{4, 3, 6}[static_cast<std::size_t>(enemy.kind)];
  const float radius = enemy.radius() * (sides == 6 ? 1.1F : 1.3F);
  canvas.glow(place, radius * 2.6F, color.faded(0.25F));
  draw_shape(
      canvas, place, enemy.facing, radius, sides,
      enemy.mood == Enemy::Mood::Reeling || enemy.clock.is_frozen() ? palette::white : color);
  draw_shape(canvas, place, enemy.facing, radius * 0.62F, sides, palette::floor);
  for (int i = 0; i < enemy.health; ++i) {
    const float offset = static_cast<float>(2 * i + 1 - enemy.health) * 4;
    canvas.disc(place + Vec2{offset, 0}, 2.2F, color);
  }
}

void Scene::draw_player(Canvas& canvas, const Player& player) const {
  const Vec2 place = origin_ + player.place.at(ctx_.time.blend());
  const bool blinks = std::fmod(player.shield.remaining(), 0.16) > 0.08;
  const Color color =
      (player.dashing.ready() ? color_for(player) : palette::white).faded(blinks ? 0.35F : 1);
  const auto charge = static_cast<float>(
      player.recharge.ready() ? 1 : 1 - player.recharge.remaining() / player.recharge.length());
  canvas.glow(place, 56, color_for(player).faded(0.3F * charge));
  canvas.disc(place, player_radius, color);
  canvas.arc(place, player_radius + 6, 1.5F, charge, charge < 1 ? palette::dim : color);
  draw_shape(canvas, place + player.facing * (player_radius + 13), player.facing, 5, 3, color);
}

void Scene::draw_mark(Canvas& canvas, const Mark& mark) const {
  const auto age = static_cast<float>(time_.at(ctx_.time.blend()) - mark.born);
  const float life = 1 - age / mark.lifetime;
  if (age < 0 || life <= 0) return;
  const Vec2 place = origin_ + mark.place + mark.velocity * (age * (1 + life) / 2);
  const Color color = mark.color.faded(life);
  switch (mark.kind) {
    case Mark::Kind::Spark:
      return canvas.line(place, place - mark.velocity * (0.03F * life), 2 * life, color);
    case Mark::Kind::Ring:
      return canvas.arc(place, 75 - 60 * life * life, 4 * life, 1, color);
    case Mark::Kind::Trail:
      return canvas.disc(place, 1 + player_radius * life, color.faded(0.35F));
    case Mark::Kind::Points:
      canvas.text(place, fmt::format("+{}", mark.points), {16, color, cli::TextStyle::Bold, 0.5F});
  }
}

}  // namespace takt::demo
