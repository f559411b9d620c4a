#pragma once

#include <random>
#include <vector>

#include "canvas.hpp"
#include "demo/arena.hpp"

namespace takt::demo {

/// Where the floor starts on the canvas.
inline constexpr Vec2 arena_corner{20, 68};

/// Each player has a colour of their own.
[[nodiscard]] cli::Color player_color(std::size_t player);

/// Draws the arena, with sparks and shakes that the rules know nothing of.
class Scene {
 public:
  Scene(const Context& ctx, const Arena& arena) : ctx_(ctx), arena_(arena) {}

  /// Call it after each step of the arena.
  void note_step();
  /// Forgets the sparks of a game that has been replaced.
  void start_over();
  /// Once for each frame.
  void draw(cli::Canvas& canvas);

 private:
  struct Mark {
    enum class Kind : std::uint8_t { Spark, Ring, Trail, Points };

    Kind kind;
    Vec2 place;
    Vec2 velocity;
    cli::Color color;
    float lifetime;
    double born;  ///< In game time, so marks stand still in a hit-stop.
    int points = 0;
  };

  void show_cues();
  void draw_floor(cli::Canvas& canvas) const;
  void draw_enemy(cli::Canvas& canvas, const Enemy& enemy) const;
  void draw_player(cli::Canvas& canvas, const Player& player) const;
  [[nodiscard]] cli::Color color_for(const Player& player) const;
  void draw_mark(cli::Canvas& canvas, const Mark& mark) const;
  float spread() { return std::uniform_real_distribution<float>(-1, 1)(random_); }

  const Context& ctx_;
  const Arena& arena_;
  Interpolated<double> time_;
  std::vector<Mark> marks_;
  std::minstd_rand random_;
  float shake_ = 0;
  Vec2 origin_ = arena_corner;
};

}  // namespace takt::demo
