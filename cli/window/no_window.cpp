#include "app.hpp"

namespace takt::cli {

void run_in_window(App& /*app*/, const RunOptions& /*options*/, const std::string& /*title*/) {
  throw UsageError("this build has no window, which needs SDL2 and SDL2_ttf; add --headless");
}

}  // namespace takt::cli
