#include "console/line_editor.hpp"

#include <utf8proc.h>

#include <algorithm>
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

// Where each character starts, then the end.
std::vector<std::size_t> boundaries(std::string_view text) {
  std::vector<std::size_t> found;
  utf8proc_int32_t state = 0;
  utf8proc_int32_t previous = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t offset = text.size() - rest.size();
    const utf8proc_int32_t code = take_code_point(rest);
    if (offset == 0 || utf8proc_grapheme_break_stateful(previous, code, &state)) {
      found.push_back(offset);
    }
    previous = code;
  }
  found.push_back(text.size());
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

}  // namespace

void LineEditor::set(std::string_view text) {
  text_.clear();
  cursor_ = 0;
  insert(text);
}

void LineEditor::insert(std::string_view text) {
  const std::string added = printable(text, max_characters * max_bytes_a_character - text_.size());
  const std::vector<std::size_t> cuts = boundaries(added);
  const auto with = [&](std::size_t bytes) {
    return std::string(text_).insert(cursor_, added, 0, bytes);
  };
  // What is added may join its neighbours, so only the whole line can be counted.
  const std::size_t bytes =
      *std::prev(std::partition_point(cuts.begin() + 1, cuts.end(), [&](std::size_t cut) {
        return boundaries(with(cut)).size() - 1 <= max_characters;
      }));
  text_ = with(bytes);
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
  text_.erase(0, cursor_);
  cursor_ = 0;
  insert(shared);
}

void LineEditor::erase_before() {
  const std::size_t start = boundary_before();
  text_.erase(start, cursor_ - start);
  cursor_ = start;
  settle_cursor();
}

void LineEditor::erase_after() {
  text_.erase(cursor_, boundary_after() - cursor_);
  settle_cursor();
}

std::size_t LineEditor::boundary_before() const {
  const std::vector<std::size_t> cuts = boundaries(text_);
  return cursor_ == 0 ? 0 : *std::prev(std::lower_bound(cuts.begin(), cuts.end(), cursor_));
}

std::size_t LineEditor::boundary_after() const {
  const std::vector<std::size_t> cuts = boundaries(text_);
  return cursor_ == text_.size() ? cursor_ : *std::upper_bound(cuts.begin(), cuts.end(), cursor_);
}

// An edit can join the characters on either side of the cursor.
void LineEditor::settle_cursor() {
  const std::vector<std::size_t> cuts = boundaries(text_);
  cursor_ = *std::lower_bound(cuts.begin(), cuts.end(), cursor_);
}

}  // namespace takt::detail
