#include "window/sdl_canvas.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "app.hpp"

namespace takt::cli {
namespace {

// Clockwise from the top.
Vec2 heading(float turn) {
  const float angle = turn * 2 * std::numbers::pi_v<float>;
  return {std::sin(angle), -std::cos(angle)};
}

Vec2 outward(Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  return Vec2{along.y, -along.x} * (1 / std::max(std::hypot(along.x, along.y), 1e-6F));
}

SDL_Color to_sdl(Color color) {
  return {static_cast<Uint8>(color.rgb >> 16), static_cast<Uint8>(color.rgb >> 8),
          static_cast<Uint8>(color.rgb),
          static_cast<Uint8>(std::clamp(color.alpha, 0.0F, 1.0F) * 255)};
}

TTF_Font* open_font(TextStyle::Face face, int pixels) {
  TTF_Font* font = TTF_OpenFont(font_file(face).c_str(), pixels);
  if (!font) throw UsageError(font_file(face) + ": " + TTF_GetError());
  TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
  return font;
}

}  // namespace

std::string font_file(TextStyle::Face face) {
  constexpr std::array names{"DejaVu Sans,sans-serif", "DejaVu Sans,sans-serif:bold",
                             "DejaVu Sans Mono,monospace"};
  using Pattern = Owned<FcPattern, FcPatternDestroy>;
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(names[face])));
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const Pattern match(FcFontMatch(nullptr, wanted.get(), &result));
  FcChar8* file = nullptr;
  if (match) FcPatternGetString(match.get(), FC_FILE, 0, &file);
  if (!file) throw UsageError("no font is installed; DejaVu is the one that takt prefers");
  return reinterpret_cast<const char*>(file);
}

void SdlCanvas::begin(int margin) {
  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(renderer_, &width, &height);
  width -= margin;
  const float scale = std::max(
      std::min(static_cast<float>(width) / size.x, static_cast<float>(height) / size.y), 0.1F);
  if (std::exchange(scale_, scale) != scale) fonts_.clear();
  const auto used_width = static_cast<int>(size.x * scale);
  const auto used_height = static_cast<int>(size.y * scale);
  const SDL_Rect view{(width - used_width) / 2, (height - used_height) / 2, used_width,
                      used_height};
  SDL_RenderSetViewport(renderer_, &view);
  const SDL_Color night = to_sdl(palette::night);
  SDL_SetRenderDrawColor(renderer_, night.r, night.g, night.b, night.a);
  SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
  SDL_RenderClear(renderer_);
}

void SdlCanvas::present() {
  flush();
  SDL_RenderPresent(renderer_);
  for (auto& [key, font] : fonts_) {
    std::erase_if(font.labels, [](const auto& entry) { return !entry.second.used; });
    for (auto& [text, label] : font.labels) label.used = false;
  }
}

void SdlCanvas::flush() {
  if (vertices_.empty()) return;
  SDL_RenderGeometry(renderer_, nullptr, vertices_.data(), static_cast<int>(vertices_.size()),
                     nullptr, 0);
  vertices_.clear();
}

void SdlCanvas::add_vertex(Vec2 point, Color color) {
  vertices_.push_back({{point.x * scale_, point.y * scale_}, to_sdl(color), {}});
}

void SdlCanvas::add_quad(Vec2 a, Vec2 b, Color near_color, Vec2 c, Vec2 d, Color far_color) {
  for (const Vec2 point : {a, b}) add_vertex(point, near_color);
  for (const Vec2 point : {c, c, d}) add_vertex(point, far_color);
  add_vertex(b, near_color);
}

void SdlCanvas::polygon(std::span<const Vec2> corners, Color color) {
  const std::size_t count = corners.size();
  const auto fringe = [&](std::size_t i) {
    const Vec2 corner = corners[i % count];
    const Vec2 sum = outward(corners[(i + count - 1) % count], corner) +
                     outward(corner, corners[(i + 1) % count]);
    return corner + sum * (2 / std::max(sum.x * sum.x + sum.y * sum.y, 1.0F) / scale_);
  };
  for (std::size_t i = 0; i < count; ++i) {
    if (i >= 2) {
      for (const Vec2 point : {corners[0], corners[i - 1], corners[i]}) add_vertex(point, color);
    }
    add_quad(corners[i], corners[(i + 1) % count], color, fringe(i), fringe(i + 1), color.faded(0));
  }
}

void SdlCanvas::glow(Vec2 centre, float radius, Color color) {
  for (int i = 0; i < 24; ++i) {
    add_vertex(centre, color);
    for (const int spoke : {i, i + 1}) {
      add_vertex(centre + heading(static_cast<float>(spoke) / 24) * radius, color.faded(0));
    }
  }
}

void SdlCanvas::arc(Vec2 centre, float radius, float width, float turn, Color color) {
  const float inner = radius - width / 2;
  const float outer = radius + width / 2;
  const std::array radii{inner - 1 / scale_, inner, outer, outer + 1 / scale_};
  const std::array colors{color.faded(0), color, color, color.faded(0)};
  for (int i = 0; i < 48; ++i) {
    const Vec2 from = heading(turn * static_cast<float>(i) / 48);
    const Vec2 to = heading(turn * static_cast<float>(i + 1) / 48);
    for (std::size_t band = 0; band < 3; ++band) {
      add_quad(centre + from * radii[band], centre + to * radii[band], colors[band],
               centre + from * radii[band + 1], centre + to * radii[band + 1], colors[band + 1]);
    }
  }
}

void SdlCanvas::disc(Vec2 centre, float radius, Color color) {
  box(centre - Vec2{radius, radius}, Vec2{radius, radius} * 2, radius - 0.01F, color);
}

void SdlCanvas::line(Vec2 from, Vec2 to, float width, Color color) {
  const Vec2 side = outward(from, to) * (width / 2);
  polygon(std::array{from + side, to + side, to - side, from - side}, color);
}

void SdlCanvas::box(Vec2 corner, Vec2 extent, float rounding, Color color) {
  const Vec2 low = corner + Vec2{rounding, rounding};
  const Vec2 high = corner + extent - Vec2{rounding, rounding};
  const int segments = rounding > 0 ? 6 : 0;
  outline_.clear();
  float turn = 0;
  for (const Vec2 centre : {Vec2{high.x, low.y}, high, Vec2{low.x, high.y}, low}) {
    for (int i = 0; i <= segments; ++i) {
      outline_.push_back(centre + heading(turn + static_cast<float>(i) / 24) * rounding);
    }
    turn += 0.25F;
  }
  polygon(outline_, color);
}

const SdlCanvas::Label& SdlCanvas::label(std::string_view utf8, const TextStyle& style) {
  const int pixels = std::max(static_cast<int>(std::lround(style.size * scale_)), 1);
  Font& font = fonts_[{style.face, pixels}];
  if (!font.handle) font.handle.reset(open_font(style.face, pixels));
  auto entry = font.labels.find(utf8);
  if (entry == font.labels.end()) {
    entry = font.labels.try_emplace(std::string(utf8)).first;
    const Owned<SDL_Surface, SDL_FreeSurface> image(
        TTF_RenderUTF8_Blended(font.handle.get(), entry->first.c_str(), {255, 255, 255, 255}));
    if (image) {
      entry->second.texture.reset(SDL_CreateTextureFromSurface(renderer_, image.get()));
      entry->second.width = image->w;
      entry->second.height = image->h;
    }
  }
  entry->second.used = true;
  return entry->second;
}

float SdlCanvas::text_width(std::string_view utf8, const TextStyle& style) {
  return static_cast<float>(label(utf8, style).width) / scale_;
}

float SdlCanvas::text(Vec2 at, std::string_view utf8, const TextStyle& style) {
  const Label& image = label(utf8, style);
  if (!image.texture) return 0;
  flush();
  const auto width = static_cast<float>(image.width);
  const SDL_Rect place{static_cast<int>(std::lround(at.x * scale_ - width * style.align)),
                       static_cast<int>(std::lround(at.y * scale_)) - image.height / 2, image.width,
                       image.height};
  const SDL_Color color = to_sdl(style.color);
  SDL_SetTextureColorMod(image.texture.get(), color.r, color.g, color.b);
  SDL_SetTextureAlphaMod(image.texture.get(), color.a);
  SDL_RenderCopy(renderer_, image.texture.get(), nullptr, &place);
  return width / scale_;
}

}  // namespace takt::cli
