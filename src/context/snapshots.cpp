// The part of `Engine` that saves and restores its state.

#include <algorithm>

#include "context/engine.hpp"
#include "state/own_parts.hpp"

namespace takt::detail {

struct SnapshotData {
  struct Part {
    std::string name;
    Bytes bytes;
  };

  std::weak_ptr<Timers> origin;
  GameClock clock;
  TimerSet timers{false};
  InputView input;

  ActionSetup setup;
  ActionView actions;
  StepInput next_input;  ///< Applied already.
  std::vector<Part> parts;
};

std::optional<std::string> Engine::why_not_restore() const {
  if (tasks.count() == 0) return std::nullopt;
  const std::vector<TaskInfo> first = tasks.list(1);
  return std::string("the task \"")
      .append(first.empty() ? "" : first[0].name)
      .append("\" is running, and a coroutine cannot be saved or rolled back; named timers can");
}

std::optional<std::string> Engine::why_not_save() const {
  if (timers->is_firing_steps()) return "a timer's callback cannot save; its step can";
  return why_not_restore();
}

bool Engine::save(Snapshot& snapshot) {
  if (const auto obstacle = why_not_save()) {
    log.refuse("save", *obstacle);
    return false;
  }
  if (snapshot.data_.use_count() != 1) snapshot.data_ = std::make_shared<SnapshotData>();
  SnapshotData& data = *snapshot.data_;
  data.parts.resize(state.parts_.size());
  auto saved = data.parts.begin();
  bool is_whole = true;
  for (const auto& [name, part] : state.parts_) {
    saved->name = name;
    saved->bytes.clear();
    Archive archive = Archive::writing(saved++->bytes, this);
    part(archive);
    if (!archive.error()) continue;
    log.refuse("save", *in_part(name, archive));
    is_whole = false;
  }
  if (!is_whole) {
    snapshot = {};
    return false;
  }

  const bool has_setup =
      data.origin.lock() == timers && data.setup.version == actions.setup.version;
  if (!has_setup) data.setup = actions.setup;
  data.origin = timers;

  data.clock = clock;
  data.input = step_view;
  data.actions = actions.step_view;
  const auto applied = static_cast<std::ptrdiff_t>(in_step ? 0 : events_applied_);
  data.next_input.events.assign(step_input.events.begin(), step_input.events.begin() + applied);
  in_step ? data.next_input.controls.clear() : void(data.next_input.controls = step_input.controls);
  timers->save(data.timers);
  return true;
}

TAKT_COLD bool Engine::restore(const Snapshot& snapshot) {
  const SnapshotData* data = snapshot.data_.get();
  const auto is_set = [](const Callback& callback) { return static_cast<bool>(callback); };
  if (const auto obstacle = data ? why_not_restore() : "the snapshot is empty") {
    log.refuse("restore", *obstacle);
    return false;
  }
  if (data->origin.lock() != timers &&
      (data->timers.owners.size() > 0 ||
       std::any_of(data->timers.callbacks.begin(), data->timers.callbacks.end(), is_set))) {
    log.refuse("restore", "the snapshot has callbacks or owners of another context");
    return false;
  }
  if (in_step) {
    restore_after_step_ = snapshot;
    load_after_step_.clear();
    return true;
  }
  const Snapshot held = snapshot;  // a callback that goes may own it
  clock = data->clock;
  step_view = data->input;
  actions.step_view = data->actions;
  actions.restore_setup(data->setup, data->origin.lock() == timers);
  step_input = data->next_input;
  timers->restore(data->timers);
  for (const SnapshotData::Part& saved : data->parts) {
    const auto part = state.parts_.find(saved.name);
    Archive archive = Archive::reading(saved.bytes, this);
    if (part != state.parts_.end()) part->second(archive);
    if (archive.error()) log.write("restore: " + *in_part(saved.name, archive));
  }
  follow_jump();
  return true;
}

void Engine::load_after_step(std::span<const std::uint8_t> saved_game) {
  load_after_step_.assign(saved_game.begin(), saved_game.end());
  restore_after_step_ = {};
}

TAKT_COLD void Engine::jump_after_step() {
  if (!restore_after_step_.empty()) return void(restore(std::exchange(restore_after_step_, {})));
  if (const auto error = state.read_saved_game(std::exchange(load_after_step_, {})))
    log.refuse("state.load", *error);
}

void Engine::follow_load() {
  step_input = {};
  actions.follow_load();
  follow_jump();
}

void Engine::follow_jump() {
  events_applied_ = step_input.events.size();
  controls_applied_ = step_input.controls.size();
  follow_step_rate();
  devices_differ_ = frame_is_behind_ = true;
  timers->take_names_back();
}

}  // namespace takt::detail
