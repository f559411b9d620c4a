#include "schedule/task_runner.hpp"

#include "support/scope_exit.hpp"

namespace takt::detail {
namespace {

Slot slot_of(TaskId id) { return static_cast<Slot>(id.value) & no_slot; }

}  // namespace

TaskRunner::TaskRunner(Timers& timers) : timers_(timers) {
  timers_.on_owner_end = [this](std::string_view owner) {
    // None is woken by the end of another.
    ++depth_;
    for (Slot slot = owners_.newest(owner); slot != no_slot; slot = owners_.newest(owner)) {
      owners_.leave(slot);
      cancel(roots_[slot].id);
    }
    --depth_;
    run_ready();
  };
}

TaskRunner::~TaskRunner() { timers_.on_owner_end = nullptr; }

TaskRoot* TaskRunner::find(TaskId id) {
  TaskRoot* root = slot_of(id) < roots_.size() ? &roots_[slot_of(id)] : nullptr;
  return root && root->id == id && root->is_live && !root->is_cancelled ? root : nullptr;
}

TaskId TaskRunner::start(Task task, std::string_view name, int line) {
  if (refusal) {
    const std::string where = line == 0 ? "" : std::string(":").append(std::to_string(line));
    timers_.log.refuse(
        "tasks.start",
        std::string("the task \"").append(name).append(where).append("\": ").append(refusal));
    return {};
  }
  if (!task.handle_ || count() >= max_tasks) {
    timers_.log.refuse("tasks.start",
                       task.handle_ ? "there are max_tasks already" : "the task is empty");
    return {};
  }
  if (vacant_.empty()) {
    vacant_.push_back(static_cast<Slot>(roots_.size()));
    roots_.emplace_back().id = {vacant_.back()};
  }
  TaskRoot& root = roots_[vacant_.back()];
  vacant_.pop_back();
  const std::uint64_t generation = (root.id.value % mod_id_tag >> slot_bits) % ((1U << 28) - 1) + 1;
  const std::uint64_t tag = timers_.is_mods() ? mod_id_tag : 0;
  const TaskId id = root.id = {tag | generation << slot_bits | slot_of(root.id)};
  root.task = std::move(task);
  root.task.handle_.promise().root = &root;
  root.is_live = true;
  root.is_cancelled = false;
  root.name = name;
  root.line = line;
  run(root, root.task.handle_);
  run_ready();
  return id;
}

void TaskRunner::run(TaskRoot& root, std::coroutine_handle<> coroutine) {
  ++depth_;
  root.is_running = true;
  for (root.next = coroutine; root.next && !root.is_cancelled;)
    std::exchange(root.next, {}).resume();
  root.is_running = false;
  --depth_;
  end_if_over(root);
}

void TaskRunner::end_if_over(TaskRoot& root) {
  if (root.is_running || !(root.is_cancelled || root.task.handle_.done())) return;
  // Destructors may start and cancel tasks, so it is gone before they run, and vacant after.
  root.is_live = false;
  owners_.leave(slot_of(root.id));
  while (!root.watchers.is_alone()) root.watchers.next().join(ready_);
  ++depth_;
  root.task = {};
  --depth_;
  vacant_.push_back(slot_of(root.id));
  if (const auto error = std::exchange(root.error, std::nullopt))
    timers_.log.write("task \"" + root.full_name() + "\" stopped: " + *error);
}

void TaskRunner::run_ready() {
  while (depth_ == 0 && !ready_.is_alone()) {
    auto& waiter = static_cast<Waiter&>(ready_.next());
    waiter.leave();
    run(*waiter.task_.promise().root, waiter.task_);
  }
  if (whole_ && depth_ == 0) std::exchange(whole_, nullptr).reset();
}

void TaskRunner::wake(Waiter& waiter) {
  waiter.join(ready_);
  run_ready();
}

bool TaskRunner::cancel(TaskId id) {
  TaskRoot* root = find(id);
  if (!root) return false;
  root->is_cancelled = true;
  end_if_over(*root);
  run_ready();
  return true;
}

void TaskRunner::clear() {
  ++depth_;
  for (std::size_t slot = 0; slot < roots_.size(); ++slot) cancel(roots_[slot].id);
  --depth_;
  run_ready();
}

bool TaskRunner::set_owner(TaskId id, Owner& owner) {
  const auto name = find(id) ? timers_.adopt_or_log(owner) : std::nullopt;
  if (name) owners_.join(slot_of(id), name->text());
  return name.has_value();
}

void TaskRunner::poll_all() {
  // Each goes back in as it is asked, so those that begin to wait meanwhile are not.
  unasked_.join(polled_);
  polled_.leave();
  const ScopeExit put_back([&] {
    while (!unasked_.is_alone()) unasked_.next().join(polled_);
  });
  while (!unasked_.is_alone()) {
    auto& waiter = static_cast<Waiter&>(unasked_.next());
    waiter.join(polled_);
    if (waiter.since_step_ == timers_.clocks.game.steps()) continue;

    TaskRoot& root = *waiter.task_.promise().root;
    const bool was_running = std::exchange(root.is_running, true);
    ++depth_;
    const bool is_met = waiter.poll_(waiter);
    --depth_;
    root.is_running = was_running;
    if (is_met) waiter.join(ready_);
    if (root.is_cancelled) end_if_over(root);
    run_ready();
  }
}

/// A waiter's timer's callback. If the timer ends without firing, so does the task.
class Waiter::Alarm {
 public:
  explicit Alarm(Waiter& waiter) : waiter_(&waiter) { waiter.alarm_ = this; }
  Alarm(Alarm&& other) noexcept : Alarm(other.disconnect()) {}
  Alarm& operator=(Alarm&&) = delete;
  ~Alarm() {
    if (!waiter_) return;
    const Waiter& waiter = disconnect();
    waiter.runner_->cancel(waiter.task_.promise().root->id);
  }
  Waiter& disconnect() {
    waiter_->alarm_ = nullptr;
    return *std::exchange(waiter_, nullptr);
  }
  void operator()() {
    Waiter& waiter = disconnect();
    waiter.runner_->wake(waiter);
  }

 private:
  Waiter* waiter_;
};

void Waiter::begin(Task::Handle task, Waiting waiting) {
  task_ = task;
  task.promise().root->waiting = waiting;
}

void Waiter::wait_for_time(Task::Handle task, Duration length, Clock clock) {
  begin(task, Waiting::Time);
  Timers& timers = runner_->timers_;
  const Timers::Ref timer = timers.add(When::After, length, clock, 0);
  if (!timer) return task.promise().fail("its wait was refused");
  timer_ = timer.id();
  timer.set->set_callback(timer.slot, {*timers.pool, Alarm(*this)});
}

void Waiter::cancel_timer() {
  alarm_->disconnect();
  if (const Timers::Ref timer = runner_->timers_.find(timer_)) timer.set->erase(timer.slot);
}

bool Waiter::is_cancelled(Task::Handle task) { return task.promise().root->is_cancelled; }

void Waiter::wait_for_poll(Task::Handle task, Waiting waiting, Poll poll) {
  begin(task, waiting);
  poll_ = poll;
  since_step_ = runner_->timers_.clocks.game.steps();
  join(runner_->polled_);
}

bool Waiter::wait_for_end(Task::Handle task, TaskId other) {
  begin(task, Waiting::Task);
  TaskRoot* root = runner_->find(other);
  if (root == task.promise().root) task.promise().fail("it waits for itself");
  if (root) join(root->watchers);
  return root != nullptr || is_cancelled(task);
}

void TaskPromise::fail(std::string message) const {
  root->error = std::move(message);
  root->is_cancelled = true;
}

void TaskPromise::end() noexcept {
  if (!join) return;
  join->last_ = index;
  join->left_ = error ? 0 : join->left_ - 1;
  if (join->left_ == 0) root->next = join->waiting_;
}

// Each is resumed from here, and not by a tail call, which unoptimised builds do not make.
bool Join::start(Task::Handle waiting, Task* tasks, std::size_t count) {
  TaskRoot& root = *waiting.promise().root;
  for (std::size_t index = 0; index < count && left_ > 0 && !root.is_cancelled; ++index) {
    if (!tasks[index].handle_) return waiting.promise().fail("it awaits an empty task"), true;
    TaskPromise& promise = tasks[index].handle_.promise();
    promise.root = &root;
    promise.join = this;
    promise.index = index;
    tasks[index].handle_.resume();
  }
  waiting_ = waiting;
  return left_ > 0 || root.is_cancelled;
}

std::size_t Join::finish(Task* tasks, std::size_t count) const {
  const std::exception_ptr error = count > 0 ? tasks[last_].handle_.promise().error : nullptr;
  for (std::size_t index = 0; index < count; ++index) tasks[index] = {};
  if (error) std::rethrow_exception(error);
  return last_;
}

}  // namespace takt::detail
