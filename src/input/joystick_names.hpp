#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "takt/input/button.hpp"

namespace takt::detail {

/// "Joystick" or "Joystick 2".
[[nodiscard]] std::string joystick_name(int joystick);

/// Takes a folded name apart from its front.
struct FoldedName {
  bool take(std::string_view word);
  /// One from 1 to `most`, less 1.
  std::optional<int> take_number(int most);
  /// "joystick" and perhaps its number.
  std::optional<int> take_joystick();

  std::string_view rest;
};

}  // namespace takt::detail
