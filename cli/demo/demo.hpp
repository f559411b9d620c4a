#pragma once

#include "app.hpp"
#include "demo/online.hpp"

namespace takt::cli {

/// `takt demo` and `takt replay`. Each gives the exit status.
int run_demo(const RunOptions& options, const std::string& bindings_file,
             const std::string& save_file, const demo::OnlineOptions& online);
int replay_demo(const RunOptions& options, const std::string& file);

}  // namespace takt::cli
