#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace takt::cli {

/// Ends the process if a script stays inside one C function, where Lua's guard cannot reach it.
class Watchdog {
 public:
  static constexpr int limit_seconds = 5;

  Watchdog();
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  /// Call it in each frame.
  void feed() { fed_.store(true, std::memory_order_relaxed); }

 private:
  void watch();

  std::atomic<bool> fed_ = true;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool ending_ = false;
  std::thread thread_;
};

}  // namespace takt::cli
