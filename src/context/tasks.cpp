#include "takt/context/tasks.hpp"

#include "schedule/task_runner.hpp"

namespace takt {

TaskId Tasks::start(std::string_view name, detail::TaskBody body) {
  return runner_.start(std::move(body.task), name, 0);
}

TaskId Tasks::start(detail::TaskBody body, detail::Here here) {
  const std::string_view path = here.file;
  return runner_.start(std::move(body.task), path.substr(path.find_last_of("/\\") + 1), here.line);
}

detail::TaskRunner& Tasks::runner_of(TaskId id) const {
  return other_ && detail::is_mods(id.value) != runner_.is_mods() ? *other_ : runner_;
}

bool Tasks::cancel(TaskId id) { return runner_of(id).cancel(id); }
bool Tasks::set_owner(TaskId id, Owner& owner) { return runner_of(id).set_owner(id, owner); }
bool Tasks::is_running(TaskId id) const { return runner_of(id).find(id) != nullptr; }
std::size_t Tasks::count() const { return runner_.count() + (other_ ? other_->count() : 0); }

// The game may cancel its mods' tasks so, but not the other way round.
void Tasks::clear() {
  runner_.clear();
  if (other_ && !runner_.is_mods()) other_->clear();
}

std::size_t Tasks::count(Waiting waiting) const {
  std::size_t count = 0;
  for (const detail::TaskRunner* runner : {&runner_, other_}) {
    if (!runner) continue;
    for (const detail::TaskRoot& root : runner->roots())
      count += root.is_live && root.waiting == waiting ? 1 : 0;
  }
  return count;
}

std::vector<TaskInfo> Tasks::list(std::size_t most) const {
  std::vector<TaskInfo> all;
  for (const detail::TaskRunner* runner : {&runner_, other_}) {
    if (!runner) continue;
    for (const detail::TaskRoot& root : runner->roots()) {
      if (all.size() == most) break;
      if (root.is_live) all.push_back({root.id, root.full_name(), root.waiting});
    }
  }
  return all;
}

}  // namespace takt
