#include "run/run.hpp"

namespace takt::cli {

int run_scripts(const Scripts& /*scripts*/, const RunOptions& /*options*/) {
  throw UsageError("this build cannot run scripts, which needs Lua 5.1");
}

int replay_scripts(const RunOptions& options, const std::string& /*file*/) {
  return run_scripts({}, options);
}

}  // namespace takt::cli
