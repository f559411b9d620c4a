#pragma once

#include <optional>
#include <string>

#include "takt/detail/medium.hpp"

namespace takt::detail {

/// A saved number of any type. A bool is 0 or 1.
struct SavedNumber {
  enum class Kind : std::uint8_t { Unsigned, Negative, Float, Double };

  [[nodiscard]] bool is_whole() const { return kind <= Kind::Negative; }
  /// The shortest that reads back as the same number.
  [[nodiscard]] std::string text() const;

  Kind kind = Kind::Unsigned;
  std::uint64_t bits = 0;  ///< Of a whole number, in two's complement.
  double real = 0;         ///< Of the others.
};

/// Nothing, and nothing is taken, if the next value is no number.
[[nodiscard]] std::optional<SavedNumber> take_number(Medium& medium);

}  // namespace takt::detail
