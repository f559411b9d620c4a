#pragma once

#include <array>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <utility>

#include "takt/schedule/failure.hpp"

namespace takt {

inline constexpr std::size_t max_tasks = 1'000'000;

/// Names one task that was started. Once that has ended the id is stale, and using it does nothing.
struct TaskId {
  std::uint64_t value = 0;  ///< Under 2^53. 0 is no task.
  explicit operator bool() const { return value != 0; }
  friend bool operator==(TaskId, TaskId) = default;
};

class Task;

namespace detail {

class Join;
class TaskRunner;
struct TaskRoot;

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

}  // namespace detail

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

namespace detail {

/// Runs tasks inside the one that awaits it, until enough of them have ended.
class Join {
 public:
  static bool await_ready() { return false; }

 protected:
  explicit Join(std::size_t needed) : left_(needed) {}
  /// False if that is over already.
  bool start(Task::Handle waiting, Task* tasks, std::size_t count);
  /// Cancels the rest, and throws what the last one threw. Gives the number of that one.
  std::size_t finish(Task* tasks, std::size_t count) const;

 private:
  friend struct TaskPromise;

  std::coroutine_handle<> waiting_;  // once it has suspended
  std::size_t left_;
  std::size_t last_ = 0;
};

template <std::size_t Count>
class [[nodiscard]] JoinOf : public Join {
 public:
  JoinOf(std::size_t needed, std::array<Task, Count> tasks)
      : Join(needed), tasks_(std::move(tasks)) {}
  bool await_suspend(Task::Handle waiting) { return start(waiting, tasks_.data(), Count); }
  std::size_t await_resume() { return finish(tasks_.data(), Count); }

 private:
  std::array<Task, Count> tasks_;
};

// GCC warns of its own coroutine frames when they hold a lambda.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsubobject-linkage"
#endif
inline Task as_task(Task task) { return task; }
template <class Wait>
Task as_task(Wait wait) {
  co_await std::move(wait);
}
template <class Function>
Task task_of(Function function) {
  co_await function();
}
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

}  // namespace detail

/// Runs `task` as a part of the one that awaits it.
inline detail::JoinOf<1> operator co_await(Task&& task) { return {1, {std::move(task)}}; }

/// Awaits waits and tasks side by side until one ends, and gives its number, from 0. The others are
/// cancelled. With `wait(seconds)` among them, that is a time-out.
template <class... Waits>
detail::JoinOf<sizeof...(Waits)> first_of(Waits... waits) {
  static_assert(sizeof...(Waits) > 0);
  return {1, {detail::as_task(std::move(waits))...}};
}

/// The same until all have ended, or one throws.
template <class... Waits>
detail::JoinOf<sizeof...(Waits)> all_of(Waits... waits) {
  return {sizeof...(Waits), {detail::as_task(std::move(waits))...}};
}

}  // namespace takt
