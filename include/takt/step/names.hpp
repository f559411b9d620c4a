#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

#include "takt/state/fields.hpp"

namespace takt {

/// How a step's input names an action: by a hash of its name, which is the same in every build,
/// whatever else that defines. The default one names none.
struct ActionName {
  ActionName() = default;
  /// "jump" or "menu.confirm", in any letter case and spacing.
  explicit ActionName(std::string_view name);

  explicit operator bool() const { return hash != 0; }
  friend auto operator<=>(ActionName, ActionName) = default;

  std::uint64_t hash = 0;
  TAKT_FIELDS(hash)
};

/// The same for a context of actions.
struct ContextName {
  ContextName() = default;
  explicit ContextName(std::string_view name);

  explicit operator bool() const { return hash != 0; }
  friend auto operator<=>(ContextName, ContextName) = default;

  std::uint64_t hash = 0;
  TAKT_FIELDS(hash)
};

}  // namespace takt
