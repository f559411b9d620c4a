#pragma once

#include <string>

namespace takt::cli {

/// By its first bytes.
[[nodiscard]] bool is_saved_game(const std::string& file);

/// Each gives the exit status.
int inspect_saved_game(const std::string& file);
int diff_saved_games(const std::string& first, const std::string& second);

}  // namespace takt::cli
