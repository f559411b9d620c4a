#pragma once

#include <string>
#include <vector>

#include "app.hpp"

namespace takt::cli {

struct Scripts {
  std::string main;
  std::vector<std::string> on_keys;  ///< Each is KEY=PATH.
};

/// `takt run`, and `takt replay` of what that recorded. Each gives the exit status.
int run_scripts(const Scripts& scripts, const RunOptions& options);
int replay_scripts(const RunOptions& options, const std::string& file);

}  // namespace takt::cli
