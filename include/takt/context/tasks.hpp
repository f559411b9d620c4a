#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "takt/actions/actions.hpp"
#include "takt/input/input.hpp"
#include "takt/schedule/wait.hpp"

namespace takt {

struct TaskInfo {
  TaskId id;
  std::string name;
  Waiting waiting;  ///< In its latest wait.
};

/// `ctx.tasks`: coroutines that wait for time and input.
///
/// A task that waits for time resumes when a timer would fire. The others resume after the step's
/// timers, and before the game's step. While one is running, the context cannot be saved, and
/// a restore or a load cancels it.
class Tasks {
 public:
  Tasks(const Tasks&) = delete;
  Tasks& operator=(const Tasks&) = delete;

  /// Runs it up to its first wait. If it throws, that is logged, and only this task ends. For a
  /// lambda with captures, give the lambda and not its result, so that they stay alive.
  TaskId start(std::string_view name, detail::TaskBody body);
  /// Messages call it by its file and line.
  TaskId start(detail::TaskBody body, detail::Here here = detail::Here());

  /// Runs its destructors: at once or, if it is running, at its next wait. False for a stale id.
  bool cancel(TaskId id);
  /// The owner's end cancels it.
  bool set_owner(TaskId id, Owner& owner);
  void clear();

  [[nodiscard]] bool is_running(TaskId id) const;
  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] std::size_t count(Waiting waiting) const;
  [[nodiscard]] std::vector<TaskInfo> list(std::size_t most = max_tasks) const;

  /// @name Waits
  /// For `co_await`, `first_of` and `all_of`.
  /// @{

  /// A length that is refused fails the task, and the end of a local clock cancels it.
  auto wait(Duration length, Clock clock = Clock::Game) {
    return detail::Wait{detail::TimeWait(runner_, length, clock)};
  }
  /// At least one.
  auto wait_steps(std::int64_t steps = 1) {
    return polled(Waiting::Steps, [steps]() mutable { return steps <= 1 || --steps == 0; });
  }
  /// For a press in a later step.
  auto wait_press(Button button) {
    return polled(Waiting::Input, [this, button] { return input_.pressed(button); });
  }
  auto wait_press(Action action, int player = 0) {
    return polled(Waiting::Input,
                  [&actions = actions_.player(player), action] { return actions.pressed(action); });
  }
  /// Asks now, and then once in each step.
  template <std::invocable Condition>
  auto wait_until(Condition condition) {
    return polled(Waiting::Condition, std::move(condition));
  }
  /// Until that task has ended, failed or been cancelled.
  auto wait_for(TaskId other) { return detail::Wait{detail::EndWait(runner_, other)}; }
  /// Ends the whole task that was started, and logs why, for a game without exceptions.
  static auto fail(std::string message) { return detail::Failure{{}, std::move(message)}; }
  /// @}

 private:
  friend class detail::Core;
  friend class detail::ModSide;
  Tasks(detail::TaskRunner& runner, const Input& input, Actions& actions)
      : runner_(runner), input_(input), actions_(actions) {}
  ~Tasks() = default;

  template <class Condition>
  detail::Wait<detail::PolledWait<Condition>> polled(Waiting waiting, Condition condition) {
    return {{runner_, waiting, std::move(condition)}};
  }

  [[nodiscard]] detail::TaskRunner& runner_of(TaskId id) const;

  detail::TaskRunner& runner_;
  detail::TaskRunner* other_ = nullptr;  // the mods', or for those the game's
  const Input& input_;
  Actions& actions_;
};

}  // namespace takt
