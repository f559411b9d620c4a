#include "run/watchdog.hpp"

#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "app.hpp"

namespace takt::cli {

Watchdog::Watchdog() : thread_([this] { watch(); }) {}

Watchdog::~Watchdog() {
  {
    const std::lock_guard lock(mutex_);
    ending_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

// It counts processor time, so a full pipe, a dragged window or a suspend is no cause to stop.
void Watchdog::watch() {
  std::unique_lock lock(mutex_);
  std::clock_t last_fed = std::clock();
  while (!wake_.wait_for(lock, std::chrono::milliseconds(100), [this] { return ending_; })) {
    if (fed_.exchange(false)) last_fed = std::clock();
    if (std::clock() - last_fed < limit_seconds * CLOCKS_PER_SEC) continue;
    std::fflush(stdout);
    std::fprintf(stderr, "takt: the script was stopped: it ran without a break for %d s\n",
                 limit_seconds);
    std::_Exit(Failed);
  }
}

}  // namespace takt::cli
