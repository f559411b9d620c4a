#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace takt::detail {

/// One line of UTF-8 and a cursor, edited by whole characters as a reader sees them.
class LineEditor {
 public:
  /// Replaces the line, and puts the cursor at its end.
  void set(std::string_view text);
  /// As much as fits. Line ends and tabs become spaces; other controls and bad bytes are dropped.
  void insert(std::string_view text);
  /// Replaces what is before the cursor with the start that all `choices` share, unless that is
  /// shorter and there are several.
  void complete(std::span<const std::string> choices);

  /// A word is a run of letters and digits, or of other signs, with the spaces on the way to it.
  enum class Unit : std::uint8_t { Character, Word };

  void erase_before(Unit unit);
  void erase_after(Unit unit);
  void move_left(Unit unit) { cursor_ = boundary_before(unit); }
  void move_right(Unit unit) { cursor_ = boundary_after(unit); }
  void move_home() { cursor_ = 0; }
  void move_end() { cursor_ = text_.size(); }

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::size_t cursor() const { return cursor_; }

  std::size_t max_characters = 0;

 private:
  [[nodiscard]] std::size_t boundary_before(Unit unit) const;
  [[nodiscard]] std::size_t boundary_after(Unit unit) const;
  void replace(std::size_t start, std::size_t size, std::string_view added);
  void settle_cursor();

  std::string text_;
  std::vector<std::size_t> cuts_{0};  // where each character starts, then the end
  std::size_t cursor_ = 0;
};

/// What `text` would have been without the dead key before it, if the key labelled `letter` typed
/// it: "a" for "â" or "^a". Otherwise it is `text`.
[[nodiscard]] std::string without_dead_key(std::string_view text, char letter);

}  // namespace takt::detail
