#include "support/names.hpp"

#include <algorithm>
#include <vector>

namespace takt::detail {
namespace {

// The letters to add, drop, change or swap.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> table((a.size() + 1) * (b.size() + 1));
  const auto at = [&](std::size_t i, std::size_t j) -> std::size_t& {
    return table[i * (b.size() + 1) + j];
  };
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      at(i, j) = i + j;
      if (i == 0 || j == 0) continue;
      at(i, j) = std::min(
          {at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + (a[i - 1] != b[j - 1] ? 1 : 0)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        at(i, j) = std::min(at(i, j), at(i - 2, j - 2) + 1);
      }
    }
  }
  return table.back();
}

}  // namespace

std::string unknown_name(std::string_view text, std::string_view kind,
                         std::span<const std::string> names) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  text = text.substr(0, std::min<std::size_t>(text.find_last_not_of(" \t") + 1, 100));
  std::string message = std::string("\"").append(text).append("\" is not ").append(kind);
  if (names.empty() || text.empty()) return message;
  const std::string folded = fold_name(text);
  std::vector<std::size_t> distances;
  for (const std::string& each : names) distances.push_back(edit_distance(folded, fold_name(each)));
  const auto nearest = std::min_element(distances.begin(), distances.end()) - distances.begin();
  return message.append("; the nearest is \"")
      .append(names[static_cast<std::size_t>(nearest)])
      .append("\"");
}

std::string fold_name(std::string_view text) {
  std::string folded;
  const std::size_t first = text.find_first_not_of(" \t");
  const std::size_t last = text.find_last_not_of(" \t");
  for (std::size_t i = first; i < text.size(); ++i) {
    const char letter = text[i];
    const bool joins = (letter == '-' || letter == '_') && i != first && i != last;
    if (letter == ' ' || letter == '\t' || joins) continue;
    folded += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 0x20) : letter;
  }
  return folded;
}

}  // namespace takt::detail
