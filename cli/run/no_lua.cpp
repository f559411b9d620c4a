#include "run/run.hpp"

namespace takt::cli {

int run_scripts(const Scripts& /*scripts*/, const RunOptions& /*options*/) {
  throw UsageError("this build cannot run scripts, which needs Lua 5.1");
}

}  // namespace takt::cli
