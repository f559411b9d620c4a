#include "app.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <takt/inspector/trace.hpp>

namespace takt::cli {

void run(App& app, const RunOptions& options, const std::string& title) {
  std::ofstream file;
  std::optional<inspector::Trace> trace;
  if (!options.trace.empty()) {
    if (std::filesystem::is_regular_file(path_of(options.trace)))
      throw UsageError(options.trace + ": File exists");
    file.open(path_of(options.trace), std::ios::binary);
    if (!file) throw UsageError(options.trace + ": " + std::strerror(errno));
    trace.emplace(app.inspected(), file);
  }
  options.headless ? run_headless(app, options) : run_in_window(app, options, title);
  trace.reset();
  if (!file) throw UsageError(options.trace + ": the trace could not be written whole");
}

}  // namespace takt::cli
