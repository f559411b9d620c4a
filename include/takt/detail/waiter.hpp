#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <utility>

#include "takt/schedule/task.hpp"
#include "takt/schedule/timer.hpp"
#include "takt/time/clock.hpp"

namespace takt::detail {

/// A member of a ring, or its head.
class Link {
 public:
  Link() = default;
  /// What has not been awaited yet is in no ring.
  Link(const Link& /*other*/) noexcept {}
  Link& operator=(const Link&) = delete;
  ~Link() { leave(); }

  [[nodiscard]] bool is_alone() const { return next_ == this; }
  [[nodiscard]] Link& next() const { return *next_; }
  void leave() {
    previous_->next_ = next_;
    next_->previous_ = previous_;
    next_ = previous_ = this;
  }
  /// As the last of that ring.
  void join(Link& head) {
    leave();
    previous_ = std::exchange(head.previous_, this);
    previous_->next_ = this;
    next_ = &head;
  }

 private:
  Link* next_ = this;
  Link* previous_ = this;
};

/// A suspended coroutine's place among those that wait. It lives in that coroutine, so cancelling
/// one leaves nothing behind.
class Waiter : public Link {
 public:
  static bool await_ready() { return false; }
  static void await_resume() {}

 protected:
  using Poll = bool (*)(Waiter&);

  explicit Waiter(TaskRunner& runner) : runner_(&runner) {}
  Waiter(const Waiter& other) : Link(other), runner_(other.runner_) {}
  ~Waiter() {
    if (alarm_) cancel_timer();
  }

  static bool is_cancelled(Task::Handle task);

  void wait_for_time(Task::Handle task, Duration length, Clock clock);
  /// `poll` is asked once in each step, from the next on.
  void wait_for_poll(Task::Handle task, Waiting waiting, Poll poll);
  /// False if that has ended already.
  bool wait_for_end(Task::Handle task, TaskId other);

 private:
  friend class TaskRunner;
  class Alarm;

  void begin(Task::Handle task, Waiting waiting);
  void cancel_timer();

  TaskRunner* runner_;
  Task::Handle task_;
  Alarm* alarm_ = nullptr;
  TimerId timer_;
  Poll poll_ = nullptr;
  std::uint64_t since_step_ = 0;
};

/// What the game holds. Each `co_await` of it has a waiter of its own.
template <class Awaiter>
struct [[nodiscard]] Wait {
  Awaiter operator co_await() const& { return awaiter; }
  Awaiter operator co_await() && { return std::move(awaiter); }
  Awaiter awaiter;
};
template <class Awaiter>
Wait(Awaiter) -> Wait<Awaiter>;

class TimeWait : public Waiter {
 public:
  TimeWait(TaskRunner& runner, Duration length, Clock clock)
      : Waiter(runner), length_(length), clock_(clock) {}
  void await_suspend(Task::Handle task) { wait_for_time(task, length_, clock_); }

 private:
  Duration length_;
  Clock clock_;
};

template <class Condition>
class PolledWait : public Waiter {
 public:
  PolledWait(TaskRunner& runner, Waiting waiting, Condition condition)
      : Waiter(runner), waiting_(waiting), condition_(std::move(condition)) {}

  bool await_suspend(Task::Handle task) {
    if (is_cancelled(task)) return true;
    if (waiting_ == Waiting::Condition && condition_()) return is_cancelled(task);
    wait_for_poll(task, waiting_, [](Waiter& waiter) {
      auto& self = static_cast<PolledWait&>(waiter);
      return attempt([&] { return static_cast<bool>(self.condition_()); },
                     [&] { return self.error_ = std::current_exception(), true; });
    });
    return true;
  }
  void await_resume() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  Waiting waiting_;
  Condition condition_;
  std::exception_ptr error_;
};

class EndWait : public Waiter {
 public:
  EndWait(TaskRunner& runner, TaskId other) : Waiter(runner), other_(other) {}
  bool await_suspend(Task::Handle task) { return wait_for_end(task, other_); }

 private:
  TaskId other_;
};

struct [[nodiscard]] Failure : std::suspend_always {
  void await_suspend(Task::Handle task) { task.promise().fail(std::move(message)); }
  std::string message;
};

}  // namespace takt::detail
