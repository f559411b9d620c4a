// The part of `Core` that saves the simulation, and replaces it by a restore, a load or a reset.

#include <algorithm>

#include "context/core.hpp"
#include "state/part_archive.hpp"
#include "support/inlining.hpp"
#include "support/overloaded.hpp"

namespace takt::detail {

struct SnapshotData {
  struct Part {
    std::string name;
    Bytes bytes;
  };

  explicit SnapshotData(Catalog& names) : simulation(names) {}

  std::shared_ptr<const Catalog> catalog;  ///< Which also tells whose snapshot it is.
  Simulation simulation;
  WaitingCalls waiting_calls;
  std::size_t local_player = 0;  ///< Whom this machine's devices worked in that match.
  std::vector<Part> parts;
};

namespace {

Result refused(const Log& log, const char* call, std::string cause) {
  log.refuse(call, cause);
  return Result(std::move(cause));
}

Refusal task_in_the_way(const Tasks& tasks) {
  if (tasks.count() == 0) return std::nullopt;
  const std::vector<TaskInfo> first = tasks.list(1);
  return std::string("the task \"")
      .append(first.empty() ? "" : first[0].name)
      .append("\" is running, and a coroutine cannot be saved or rolled back; named timers can");
}

bool has_callbacks_or_owners(const TimerSet& timers) {
  const auto is_set = [](const Callback& callback) { return static_cast<bool>(callback); };
  return timers.owners.size() > 0 ||
         std::any_of(timers.callbacks.begin(), timers.callbacks.end(), is_set);
}

}  // namespace

Refusal Core::why_not_save() const {
  if (timers.is_firing_steps()) return "a timer's callback cannot save; its step can";
  return task_in_the_way(tasks);
}

Refusal Core::why_not_jump() const {
  if (in_step || calls() != InputSource::Calls::Refused) return std::nullopt;
  return "in a network game it would change this machine alone; call it in a step";
}

Refusal Core::why_not_restore() const {
  Refusal obstacle = task_in_the_way(tasks);
  return obstacle ? obstacle : why_not_jump();
}

Result Core::save(Snapshot& snapshot) {
  if (Refusal obstacle = why_not_save()) return refused(log, "save", std::move(*obstacle));
  if (snapshot.data_.use_count() != 1) snapshot.data_ = std::make_shared<SnapshotData>(*catalog);
  SnapshotData& data = *snapshot.data_;
  data.parts.resize(state.parts_.size());
  auto saved = data.parts.begin();
  Refusal error;
  for (const auto& [name, part] : state.parts_) {
    saved->name = name;
    saved->bytes.clear();
    Archive archive = PartArchive::writing(saved++->bytes, clocks);
    part(archive);
    if (!error) error = in_part(name, archive);
  }
  if (error) {
    snapshot = {};
    return refused(log, "save", std::move(*error));
  }

  data.catalog = catalog;
  data.simulation.clock = simulation.clock;
  data.simulation.input = simulation.input;
  data.waiting_calls = waiting_calls;
  data.local_player = frontend.input.seats().local;
  timers.save(data.simulation.timers);
  return {};
}

// A snapshot has actions and contexts by their ids, so those must mean the same here.
Refusal Core::adopt_catalog(const Catalog& other) {
  const std::vector<ContextDefinition>& contexts = other.contexts();
  bool agrees = true;
  for (std::size_t id = 0; id < std::min(contexts.size(), catalog->contexts().size()); ++id)
    agrees = agrees && contexts[id].key == catalog->contexts()[id].key;
  for (Action action{1}; action.id < std::min(other.size(), catalog->size()); ++action.id)
    agrees = agrees && other[action].command == (*catalog)[action].command;
  if (!agrees)
    return "the snapshot is of a context that defines other actions, or in another order";
  for (const ContextDefinition& each : contexts) catalog->find_or_add_context(each.name);
  for (Action action{1}; action.id < other.size(); ++action.id)
    catalog->define(other[action].command);
  return std::nullopt;
}

Result Core::restore(const Snapshot& snapshot) {
  const SnapshotData* data = snapshot.data_.get();
  Refusal obstacle = data ? why_not_restore() : "the snapshot is empty";
  if (!obstacle && data->catalog != catalog) {
    obstacle = has_callbacks_or_owners(data->simulation.timers)
                   ? "the snapshot has callbacks or owners of another context"
                   : adopt_catalog(*data->catalog);
    follow_simulation();
  }
  if (obstacle) return refused(log, "restore", std::move(*obstacle));
  if (in_step) {
    jump_after_step_ = snapshot;
  } else {
    restore_now(Snapshot(snapshot));  // a copy, since a callback that goes may own the game's
    observers.tell(&Observer::state_replaced);
  }
  return {};
}

void Core::restore_now(const Snapshot& snapshot) {
  const SnapshotData& data = *snapshot.data_;
  if (is_live() && data.catalog == catalog) frontend.input.sit_at(data.local_player, false);
  put_back(snapshot);
  follow_jump();
}

void Core::put_back(const Snapshot& snapshot) {
  const SnapshotData& data = *snapshot.data_;
  simulation.clock = data.simulation.clock;
  simulation.input = data.simulation.input;
  simulation.input.catalog = catalog.get();
  simulation.input.fit();
  waiting_calls = data.waiting_calls;
  timers.restore(data.simulation.timers);
  for (const SnapshotData::Part& saved : data.parts) {
    const auto part = state.parts_.find(saved.name);
    Archive archive = PartArchive::reading(saved.bytes, clocks);
    if (part != state.parts_.end()) part->second(archive);
    if (archive.error()) log.write("restore: " + *in_part(saved.name, archive));
  }
}

Result Core::reset() {
  if (Refusal obstacle = why_not_jump()) return refused(log, "reset", std::move(*obstacle));
  if (in_step) {
    jump_after_step_ = Reset{};
  } else {
    reset_now();
    observers.tell(&Observer::state_replaced);
  }
  return {};
}

void Core::reset_now() {
  task_runner.clear();
  const Simulation fresh(*catalog);
  simulation.clock = fresh.clock;
  simulation.input = fresh.input;
  simulation.input.fit();
  waiting_calls.clear();
  timers.restore(fresh.timers);
  furthest_step_ = 0;
  if (is_live()) frontend.input.sit_at(0, false);

  // The first step's input has the setup again, as that of a new context does. A replay's has it.
  const auto set_up = [this](const Command& command) {
    simulation.preview(command);
    if (calls() != InputSource::Calls::Ignored) waiting_calls.add(command);
  };
  if (first_step_rate_ != default_step_rate) set_up(command::SetStepRate{first_step_rate_});
  frontend.input.send_setup(simulation.input, set_up);
  follow_jump();
}

void Core::load_after_step(std::span<const std::uint8_t> saved_game) {
  jump_after_step_ = Bytes(saved_game.begin(), saved_game.end());
}

TAKT_COLD void Core::jump_after_step() {
  const Overloaded jump{[](std::monostate /*none*/) {}, [this](Reset /*tag*/) { reset_now(); },
                        [this](const Snapshot& snapshot) {
                          const Refusal obstacle =
                              task_in_the_way(tasks);  // one may have started since the call
                          obstacle ? log.refuse("restore", *obstacle) : restore_now(snapshot);
                        },
                        [this](const Bytes& saved_game) {
                          if (const auto error = state.read_saved_game(saved_game))
                            log.refuse("state.load", *error);
                        }};
  std::visit(jump, std::exchange(jump_after_step_, {}));
}

// A load keeps a toggle on only if the action is one, which the player may just have chosen.
void Core::prepare_load() {
  if (!is_live()) return;
  frontend.input.align(simulation.input);
  for (const PlacedCommand& each : frontend.input.steps.waiting().commands) {
    if (is_one_of<command::OverrideSetting>(each.command)) simulation.preview(each.command);
  }
}

void Core::follow_load() {
  waiting_calls.forget_state_changes();
  follow_jump();
}

// The frame view follows later, so that it hears only of where a rollback ends up.
void Core::follow_jump() {
  frontend.follow_step_rate();
  frontend.input.steps.forget_state_changes();
  frontend.input.note_jump();
  frontend.follow_game_block(simulation.input.gates().blocks() > 0);
  frontend_is_behind = true;
  unseen_events_.clear();
  timers.take_names_back();
  show();
}

}  // namespace takt::detail
