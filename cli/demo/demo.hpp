#pragma once

#include "app.hpp"

namespace takt::cli {

/// `takt demo`. Gives the exit status.
int run_demo(const RunOptions& options);

}  // namespace takt::cli
