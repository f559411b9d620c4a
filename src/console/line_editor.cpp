#include "console/line_editor.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

namespace takt::detail {
namespace {

// Combining marks pile up without making a new character, so bytes need a limit too.
constexpr std::size_t max_bytes_a_character = 64;

// Removes the first code point and gives it; -1 for a bad byte.
utf8proc_int32_t take_code_point(std::string_view& text) {
  utf8proc_int32_t code = -1;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     std::ssize(text), &code);
  text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
  return code;
}

// Appends where each character starts, from the one at `first`, and then the end.
void append_boundaries(std::string_view text, std::size_t first, std::vector<std::size_t>& found) {
  utf8proc_int32_t state = 0;
  utf8proc_int32_t previous = 0;
  for (std::string_view rest = text.substr(first); !rest.empty();) {
    const std::size_t offset = text.size() - rest.size();
    const utf8proc_int32_t code = take_code_point(rest);
    if (offset == first || utf8proc_grapheme_break_stateful(previous, code, &state)) {
      found.push_back(offset);
    }
    previous = code;
  }
  found.push_back(text.size());
}

std::vector<std::size_t> boundaries(std::string_view text) {
  std::vector<std::size_t> found;
  append_boundaries(text, 0, found);
  return found;
}

std::string printable(std::string_view text, std::size_t max_bytes) {
  std::string kept;
  while (!text.empty()) {
    const std::string_view before = text;
    const utf8proc_int32_t code = take_code_point(text);
    std::string_view bytes = before.substr(0, before.size() - text.size());
    if (code == '\n' || code == '\t' || (code == '\r' && !text.starts_with('\n'))) {
      bytes = " ";
    } else if (code < 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC) {
      continue;
    }
    if (kept.size() + bytes.size() > max_bytes) break;
    kept += bytes;
  }
  return kept;
}

/// Is shown one character after another, from the cursor outwards.
class WordEnd {
 public:
  /// Whether the character that `text` starts with lies beyond the word.
  bool is_at(std::string_view text) {
    const utf8proc_int32_t code = take_code_point(text);
    const utf8proc_category_t category = utf8proc_category(code);
    if (category == UTF8PROC_CATEGORY_ZS) return is_of_letters_.has_value();
    const bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_PC;
    return std::exchange(is_of_letters_, is_letter) == !is_letter;
  }

 private:
  std::optional<bool> is_of_letters_;  // once the word has begun
};

}  // namespace

void LineEditor::set(std::string_view text) {
  replace(0, text_.size(), {});
  cursor_ = 0;
  insert(text);
}

void LineEditor::insert(std::string_view text) {
  const std::string added = printable(text, max_characters * max_bytes_a_character - text_.size());
  std::size_t bytes = 0;
  // What is added may join its neighbours, so it is counted in its place.
  const auto fits = [&](std::size_t cut) {
    replace(cursor_, std::exchange(bytes, cut), std::string_view(added).substr(0, cut));
    return cuts_.size() - 1 <= max_characters;
  };
  if (!fits(added.size())) {
    const std::vector<std::size_t> cuts = boundaries(added);
    fits(*std::prev(std::partition_point(cuts.begin() + 1, cuts.end(), fits)));
  }
  cursor_ += bytes;
  settle_cursor();
}

void LineEditor::complete(std::span<const std::string> choices) {
  if (choices.empty()) return;
  std::string_view shared = choices.front();
  for (const std::string& choice : choices) {
    const auto same = std::mismatch(shared.begin(), shared.end(), choice.begin(), choice.end());
    const std::vector<std::size_t> cuts = boundaries(choice);
    const auto length = static_cast<std::size_t>(same.first - shared.begin());
    shared = shared.substr(0, *std::prev(std::upper_bound(cuts.begin(), cuts.end(), length)));
  }
  if (choices.size() > 1 && shared.size() < cursor_) return;
  replace(0, cursor_, {});
  cursor_ = 0;
  insert(shared);
}

void LineEditor::erase_before(Unit unit) {
  const std::size_t start = boundary_before(unit);
  replace(start, cursor_ - start, {});
  cursor_ = start;
  settle_cursor();
}

void LineEditor::erase_after(Unit unit) {
  replace(cursor_, boundary_after(unit) - cursor_, {});
  settle_cursor();
}

// Whether a character starts somewhere does not depend on what follows its first code point.
void LineEditor::replace(std::size_t start, std::size_t size, std::string_view added) {
  text_.replace(start, size, added);
  auto changed = std::lower_bound(cuts_.begin(), cuts_.end(), start);
  if (start > 0) --changed;
  const std::size_t first = *changed;
  cuts_.erase(changed, cuts_.end());
  append_boundaries(text_, first, cuts_);
}

std::size_t LineEditor::boundary_before(Unit unit) const {
  auto cut = std::ranges::lower_bound(cuts_, cursor_);
  for (WordEnd end; cut != cuts_.begin() && !end.is_at(std::string_view(text_).substr(cut[-1]));) {
    --cut;
    if (unit == Unit::Character) break;
  }
  return *cut;
}

std::size_t LineEditor::boundary_after(Unit unit) const {
  auto cut = std::ranges::lower_bound(cuts_, cursor_);
  for (WordEnd end; *cut != text_.size() && !end.is_at(std::string_view(text_).substr(*cut));) {
    ++cut;
    if (unit == Unit::Character) break;
  }
  return *cut;
}

std::string without_dead_key(std::string_view text, char letter) {
  std::string_view rest = text;
  const utf8proc_int32_t first = take_code_point(rest);
  if (std::u32string_view(U"^`~'\"´¨").find(static_cast<char32_t>(first)) !=
      std::u32string_view::npos)
    return letter == ' ' && rest.empty() ? " " : std::string(rest);
  std::array<utf8proc_int32_t, 4> parts{};
  const auto count = first < 0 ? 0
                               : utf8proc_decompose_char(first, parts.data(), std::ssize(parts),
                                                         UTF8PROC_DECOMPOSE, nullptr);
  if (count != 2 || utf8proc_toupper(parts[0]) != letter) return std::string(text);
  return static_cast<char>(parts[0]) + std::string(rest);
}

// An edit can join the characters on either side of the cursor.
void LineEditor::settle_cursor() {
  cursor_ = *std::lower_bound(cuts_.begin(), cuts_.end(), cursor_);
}

}  // namespace takt::detail
