#pragma once

#include <coroutine>
#include <cstddef>
#include <exception>
#include <string>

#include "takt/detail/failure.hpp"
#include "takt/detail/forward.hpp"

namespace takt::detail {

/// Where a coroutine stands among those of one started task.
struct TaskPromise {
  struct End : std::suspend_always {
    template <class Promise>
    void await_suspend(std::coroutine_handle<Promise> ended) const noexcept {
      ended.promise().end();
    }
  };

  static std::suspend_always initial_suspend() noexcept { return {}; }
  static End final_suspend() noexcept { return {}; }
  static void return_void() {}
  template <class Text = std::string>
  void unhandled_exception() {
    join ? void(error = std::current_exception()) : fail(describe_exception<Text>());
  }
  void end() noexcept;
  /// Ends the whole task, at its next wait, and logs that.
  void fail(std::string message) const;

  TaskRoot* root = nullptr;
  Join* join = nullptr;   ///< That waits for it, unless it is the one that was started.
  std::size_t index = 0;  ///< In that.
  std::exception_ptr error;
};

}  // namespace takt::detail
