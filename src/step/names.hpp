#pragma once

#include <string_view>

#include "takt/step/names.hpp"

namespace takt::detail {

/// The two parts of "menu.confirm". A name with no dot is in the context "gameplay".
struct FullName {
  explicit FullName(std::string_view name) {
    const std::size_t dot = name.find('.');
    if (dot != std::string_view::npos) context = name.substr(0, dot);
    action = name.substr(dot + 1);
  }

  std::string_view context = "gameplay";
  std::string_view action;
};

}  // namespace takt::detail
