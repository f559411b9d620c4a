#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "schedule/timers.hpp"
#include "takt/schedule/wait.hpp"

namespace takt::detail {

/// A task that was started, with all the coroutines that it awaits.
struct TaskRoot {
  [[nodiscard]] std::string full_name() const {
    return line == 0 ? name : std::string(name).append(":").append(std::to_string(line));
  }

  Task task;
  std::coroutine_handle<> next;  ///< To resume when the one that is running stops.
  TaskId id;
  Waiting waiting = Waiting::Time;
  bool is_live = false;
  bool is_running = false;
  bool is_cancelled = false;
  int line = 0;
  std::string name;
  std::optional<std::string> error;
  Link watchers;  ///< That wait for its end.
};

/// Resumes a context's tasks. One that is woken while another runs waits for that to stop, so no
/// coroutine is destroyed under its own feet.
class TaskRunner {
 public:
  explicit TaskRunner(Timers& timers);
  TaskRunner(const TaskRunner&) = delete;
  TaskRunner& operator=(const TaskRunner&) = delete;
  ~TaskRunner();

  TaskId start(Task task, std::string_view name, int line);
  bool cancel(TaskId id);
  bool set_owner(TaskId id, Owner& owner);
  void clear();
  /// After a step's timers.
  void poll() {
    if (!polled_.is_alone()) poll_all();
  }

  [[nodiscard]] bool is_mods() const { return timers_.is_mods(); }
  [[nodiscard]] bool is_busy() const { return depth_ > 0; }
  /// Holds what it is a part of, until the game's code that it has called has returned.
  void keep_while_busy(std::shared_ptr<void> whole) { whole_ = std::move(whole); }

  /// Null once it has ended or been cancelled.
  [[nodiscard]] TaskRoot* find(TaskId id);
  [[nodiscard]] std::size_t count() const { return roots_.size() - vacant_.size(); }
  [[nodiscard]] const std::deque<TaskRoot>& roots() const { return roots_; }

  const char* refusal = nullptr;  ///< While it is set, no task starts.

 private:
  friend class Waiter;

  void poll_all();
  void wake(Waiter& waiter);
  void run(TaskRoot& root, std::coroutine_handle<> coroutine);
  void end_if_over(TaskRoot& root);
  void run_ready();

  Timers& timers_;
  Link polled_;
  Link unasked_;
  Link ready_;
  int depth_ = 0;  // of calls into the game's code
  std::shared_ptr<void> whole_;
  TimerGroups owners_;
  std::vector<Slot> vacant_;
  std::deque<TaskRoot> roots_;
};

}  // namespace takt::detail
