#pragma once

// Binding files, in TOML. Link `takt::bindings`. A file with an error changes nothing.

#include <filesystem>
#include <optional>
#include <string>

#include "takt/actions/actions.hpp"

namespace takt::bindings {

inline constexpr std::size_t max_file_size = 4'000'000;
inline constexpr std::size_t max_line_size = 4000;

/// Nothing, or "file:line: cause".
using Error = std::optional<std::string>;

/// The game's bindings for that player, and the game's settings, of the actions that the file
/// names. Each of those must exist.
[[nodiscard]] Error load_defaults(Actions& actions, const std::filesystem::path& file,
                                  int player = 0);

/// Replaces all the player's overrides. A file that is not there has none. Actions that the game
/// does not have are passed over. So is a binding that no longer fits its action, which is logged.
[[nodiscard]] Error load_overrides(Actions& actions, const std::filesystem::path& file,
                                   int player = 0);

/// Writes what the player has changed, all at once or not at all, and makes the folder if need be.
/// What the file says of actions that the game does not have is kept. A file that would not load
/// is left as it is, with the error.
[[nodiscard]] Error save_overrides(Actions& actions, const std::filesystem::path& file,
                                   int player = 0);

struct Checked {
  std::string canonical;
  Error error;
};
/// Reads a file for any game.
[[nodiscard]] Checked check(const std::filesystem::path& file);

}  // namespace takt::bindings
