#pragma once

#include "app.hpp"

namespace takt::cli {

/// `takt demo`. Gives the exit status.
int run_demo(const RunOptions& options, const std::string& bindings_file);

}  // namespace takt::cli
