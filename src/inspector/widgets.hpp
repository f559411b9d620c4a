#pragma once

// What the inspector's sections share. All of it is in Dear ImGui 1.86 and in later releases.

#include <imgui.h>

#include <initializer_list>
#include <string>
#include <string_view>

#include "takt/context.hpp"

namespace takt::inspector {

inline constexpr ImU32 calm = IM_COL32(77, 200, 255, 255);
inline constexpr ImU32 good = IM_COL32(107, 222, 155, 255);
inline constexpr ImU32 wary = IM_COL32(255, 194, 77, 255);
inline constexpr ImU32 bad = IM_COL32(255, 92, 138, 255);

/// The game's text is never a format, or a label.
inline void text(std::string_view utf8) {
  ImGui::TextUnformatted(utf8.data(), utf8.data() + utf8.size());
}
void colored(ImU32 color, std::string_view utf8);
void heading(std::string_view title);
/// "250 us", "16.7 ms", "2.50 s" or "1:30".
[[nodiscard]] std::string duration(double seconds);
[[nodiscard]] std::string clock_name(Clock clock);

struct Column {
  const char* title;
  float weight = 1;
};
/// If it gives true, `ImGui::EndTable` follows. With `scrolls`, it fills the window.
[[nodiscard]] bool begin_table(const char* id, std::initializer_list<Column> columns, bool scrolls);
/// The next cell.
void cell(std::string_view utf8);

/// Calls `draw_row(item)` for those that are in sight.
template <class Items, class DrawRow>
void rows(const Items& items, DrawRow draw_row) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(items.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      ImGui::TableNextRow();
      draw_row(items[static_cast<std::size_t>(row)]);
    }
  }
}

}  // namespace takt::inspector
