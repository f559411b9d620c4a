#pragma once

#include <span>
#include <string>

#include "canvas.hpp"
#include "demo/arena.hpp"

namespace takt::demo {

/// A line of a menu, or a hint.
struct Entry {
  std::string label;
  std::string keys;
};

void draw_hud(cli::Canvas& canvas, const Context& ctx, const Arena& arena, int player);
void draw_hints(cli::Canvas& canvas, std::span<const Entry> hints);
void draw_menu(cli::Canvas& canvas, std::string_view title, std::span<const Entry> entries,
               std::size_t chosen, std::string_view note);

}  // namespace takt::demo
