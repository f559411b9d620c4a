#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <takt/input/vec.hpp>

namespace takt::cli {

struct Color {
  std::uint32_t rgb = 0;
  float alpha = 1;

  [[nodiscard]] constexpr Color faded(float factor) const { return {rgb, alpha * factor}; }
};

namespace palette {
inline constexpr Color night{0x0d1021};
inline constexpr Color floor{0x151a33};
inline constexpr Color line{0x2b3361};
inline constexpr Color dim{0x8791c4};
inline constexpr Color white{0xf2f5ff};
inline constexpr Color cyan{0x4de3ff};
inline constexpr Color green{0x6bf29b};
inline constexpr Color pink{0xff5c8a};
inline constexpr Color amber{0xffc24d};
inline constexpr Color violet{0xb07cff};
}  // namespace palette

struct TextStyle {
  enum Face : std::uint8_t { Regular, Bold, Mono };

  float size = 14;
  Color color = palette::white;
  Face face = Regular;
  float align = 0;  ///< 0 starts at the point, 0.5 is centred on it, 1 ends there.
};

/// Something to draw on, with y down, in units that the window scales.
class Canvas {
 public:
  static constexpr Vec2 size{960, 640};

  /// Convex, and clockwise on the screen.
  virtual void polygon(std::span<const Vec2> corners, Color color) = 0;
  /// Fades from `color` at the centre to nothing.
  virtual void glow(Vec2 centre, float radius, Color color) = 0;
  /// Clockwise from the top, for `turn` of a whole circle.
  virtual void arc(Vec2 centre, float radius, float width, float turn, Color color) = 0;
  virtual void disc(Vec2 centre, float radius, Color color) = 0;
  virtual void line(Vec2 from, Vec2 to, float width, Color color) = 0;
  virtual void box(Vec2 corner, Vec2 extent, float rounding, Color color) = 0;
  /// `at.y` is the middle of the line. Gives its width.
  virtual float text(Vec2 at, std::string_view utf8, const TextStyle& style) = 0;
  virtual float text_width(std::string_view utf8, const TextStyle& style) = 0;

 protected:
  ~Canvas() = default;
};

}  // namespace takt::cli
