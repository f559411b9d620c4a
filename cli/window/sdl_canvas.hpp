#pragma once

#include <SDL.h>
#include <SDL_ttf.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "canvas.hpp"

namespace takt::cli {

template <auto Destroy>
struct Destroyer {
  void operator()(auto* object) const { Destroy(object); }
};
template <class T, auto Destroy>
using Owned = std::unique_ptr<T, Destroyer<Destroy>>;

[[nodiscard]] std::string font_file(TextStyle::Face face);

/// Draws with soft edges, as large as fits the window.
class SdlCanvas final : public Canvas {
 public:
  explicit SdlCanvas(SDL_Renderer& renderer) : renderer_(&renderer) {}

  /// It leaves so many pixels free on the right.
  void begin(int margin);
  /// Hands what has been drawn to the renderer.
  void flush();
  void present();

  void polygon(std::span<const Vec2> corners, Color color) override;
  void glow(Vec2 centre, float radius, Color color) override;
  void arc(Vec2 centre, float radius, float width, float turn, Color color) override;
  void disc(Vec2 centre, float radius, Color color) override;
  void line(Vec2 from, Vec2 to, float width, Color color) override;
  void box(Vec2 corner, Vec2 extent, float rounding, Color color) override;
  float text(Vec2 at, std::string_view utf8, const TextStyle& style) override;
  float text_width(std::string_view utf8, const TextStyle& style) override;

 private:
  struct Label {
    Owned<SDL_Texture, SDL_DestroyTexture> texture;
    int width = 0;
    int height = 0;
    bool used = false;
  };
  struct Font {
    Owned<TTF_Font, TTF_CloseFont> handle;
    std::map<std::string, Label, std::less<>> labels;
  };

  void add_vertex(Vec2 point, Color color);
  void add_quad(Vec2 a, Vec2 b, Color near_color, Vec2 c, Vec2 d, Color far_color);
  const Label& label(std::string_view utf8, const TextStyle& style);

  SDL_Renderer* renderer_;
  float scale_ = 1;
  std::vector<SDL_Vertex> vertices_;
  std::vector<Vec2> outline_;
  std::map<std::pair<TextStyle::Face, int>, Font> fonts_;
};

}  // namespace takt::cli
