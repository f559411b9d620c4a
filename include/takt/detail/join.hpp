#pragma once

// How one task runs others, and what `ctx.tasks.start` takes.

#include <array>
#include <concepts>
#include <cstddef>
#include <utility>

#include "takt/schedule/task.hpp"

namespace takt::detail {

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

/// Where a call is written.
struct Here {
  explicit Here(const char* in = __builtin_FILE(), int at = __builtin_LINE())
      : file(in), line(at) {}
  const char* file;
  int line;
};

/// A task, or a function that gives one. That is kept for as long as its task runs.
struct TaskBody {
  TaskBody(Task given) : task(std::move(given)) {}
  template <std::invocable Function>
  TaskBody(Function function) : task(task_of(std::move(function))) {}

  Task task;
};

}  // namespace takt::detail
