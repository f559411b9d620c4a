#pragma once

#include <string>
#include <vector>

#include "app.hpp"

namespace takt::cli {

struct Scripts {
  std::string main;
  std::vector<std::string> on_keys;  ///< Each is KEY=PATH.
};

/// `takt run`. Gives the exit status.
int run_scripts(const Scripts& scripts, const RunOptions& options);

}  // namespace takt::cli
