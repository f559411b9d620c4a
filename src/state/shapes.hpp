#pragma once

#include <forward_list>
#include <span>
#include <string_view>
#include <vector>

#include "takt/state/archive.hpp"

namespace takt::detail {

/// Appends the names in a macro's list, without spaces or a last underscore.
void split_names(std::string_view list, std::vector<std::string_view>& names);
/// A file's text, made fit for a message: in quotes, on one line, and cut if it is long.
[[nodiscard]] std::string quoted_briefly(std::string_view text);

/// The lists of field names that a saved game's records refer to by number. The names point into
/// the program while one is written, and into its bytes while one is read.
class Shapes : public ShapeIndex {
 public:
  static constexpr std::size_t max_names = 1'000'000;

  void clear();
  /// The number of the shape with the names in `list`, which is added if it is new.
  std::size_t find_or_add(const char* list);
  void write(Archive& bare) const;
  void read(Archive& bare);

  [[nodiscard]] std::size_t size() const { return shapes_.size(); }
  [[nodiscard]] std::span<const std::string_view> names(std::size_t number) const {
    return std::span(names_).subspan(shapes_[number].first, shapes_[number].count);
  }
  /// How a record of that shape goes into a type with these fields. Null if they are the same.
  const FieldPlan* plan(std::size_t number, FieldNames fields, Medium& medium);

  friend bool operator==(const Shapes& a, const Shapes& b);

 private:
  struct Match {
    FieldNames fields;
    FieldPlan plan;
  };
  struct Shape {
    std::size_t first;  // in `names_`
    std::size_t count;
    std::forward_list<Match> matches = {};
  };

  std::vector<std::string_view> names_;
  std::vector<Shape> shapes_;
  std::vector<std::string_view> spare_;  // kept for its memory
};

}  // namespace takt::detail
