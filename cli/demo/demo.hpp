#pragma once

#include "app.hpp"

namespace takt::cli {

struct DemoFiles {
  std::string bindings;
  std::string record;
};

/// `takt demo` and `takt replay`. Each gives the exit status.
int run_demo(const RunOptions& options, const DemoFiles& files);
int replay_demo(const RunOptions& options, const std::string& file);

}  // namespace takt::cli
