#pragma once

#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "takt/detail/task_promise.hpp"
#include "takt/state/fields.hpp"

namespace takt {

inline constexpr std::size_t max_tasks = 1'000'000;

/// Names one task that was started. Once that has ended the id is stale, and using it does nothing.
struct TaskId {
  std::uint64_t value = 0;  ///< Under 2^53. 0 is no task.
  explicit operator bool() const { return value != 0; }
  friend bool operator==(TaskId, TaskId) = default;
  TAKT_FIELDS(value)
};

/// What a task waits for.
enum class Waiting : std::uint8_t { Time, Steps, Input, Condition, Task };

/// A coroutine that waits for game time and input. It does nothing until it is given to
/// `ctx.tasks.start`, or another task awaits it. What it throws goes to that other task.
class [[nodiscard]] Task {
 public:
  /// @cond
  struct promise_type : detail::TaskPromise {
    Task get_return_object() { return Task(Handle::from_promise(*this)); }
  };
  using Handle = std::coroutine_handle<promise_type>;
  /// @endcond

  Task() = default;
  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Task() {
    if (handle_) handle_.destroy();
  }

 private:
  friend class detail::Join;
  friend class detail::TaskRunner;
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace takt
