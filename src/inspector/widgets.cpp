#include "inspector/widgets.hpp"

#include <array>
#include <cstdio>

#include "takt/time/format.hpp"

namespace takt::inspector {

void colored(ImU32 color, std::string_view utf8) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  text(utf8);
  ImGui::PopStyleColor();
}

void heading(std::string_view title) {
  ImGui::Spacing();
  colored(ImGui::GetColorU32(ImGuiCol_TextDisabled), title);
}

std::string duration(double seconds) {
  if (seconds >= 100) return format_time(seconds);
  std::array<char, 32> digits{};
  if (seconds >= 1 || seconds == 0) {
    std::snprintf(digits.data(), digits.size(), seconds == 0 ? "%.0f s" : "%.2f s", seconds);
  } else if (seconds >= 1e-3) {
    std::snprintf(digits.data(), digits.size(), seconds < 0.1 ? "%.1f ms" : "%.0f ms",
                  seconds * 1e3);
  } else {
    std::snprintf(digits.data(), digits.size(), "%.1f us", seconds * 1e6);
  }
  return digits.data();
}

std::string clock_name(Clock clock) {
  const auto id = static_cast<std::uint64_t>(clock);
  if (clock <= Clock::Real) return std::string(clock_names[static_cast<std::size_t>(id)]);
  return std::string("local ").append(std::to_string(id % (1U << 24) + 1));
}

bool begin_table(const char* id, std::initializer_list<Column> columns, bool scrolls) {
  const ImGuiTableFlags flags = ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX |
                                ImGuiTableFlags_SizingStretchProp |
                                (scrolls ? ImGuiTableFlags_ScrollY : 0);
  if (!ImGui::BeginTable(id, static_cast<int>(columns.size()), flags)) return false;
  for (const Column& column : columns)
    ImGui::TableSetupColumn(column.title, ImGuiTableColumnFlags_WidthStretch, column.weight);
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableHeadersRow();
  return true;
}

void cell(std::string_view utf8) {
  ImGui::TableNextColumn();
  text(utf8.substr(0, utf8.find('\n')));
}

}  // namespace takt::inspector
