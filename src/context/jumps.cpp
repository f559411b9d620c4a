// The part of `Core` that saves the simulation, and replaces it by a restore, a load or a reset.

#include <algorithm>

#include "context/loader.hpp"
#include "support/overloaded.hpp"
#include "support/scope_exit.hpp"
#include "takt/detail/inlining.hpp"

namespace takt::detail {

struct SnapshotData {
  struct Part {
    std::string name;
    const void* type;
    Bytes bytes;
    std::size_t size;  ///< Of those. The rest is room for the next time.
  };

  explicit SnapshotData(Catalog& names) : simulation(names) {}

  std::shared_ptr<const Catalog> catalog;  ///< Which also tells whose snapshot it is.
  Simulation simulation;
  WaitingCalls waiting_calls;
  Seats seats;               ///< Whom this machine's devices worked in that match.
  std::uint64_t moment = 0;  ///< As `Owners` counts.
  bool just_loaded = false;
  std::optional<int> loaded_version;
  std::vector<Part> parts;
};

namespace {

Result refused(const Log& log, const char* call, std::string cause) {
  log.refuse(call, cause);
  return Result(std::move(cause));
}

bool has_callbacks_or_owners(const TimerSet& timers) {
  const auto is_set = [](const Callback& callback) { return static_cast<bool>(callback); };
  return timers.owners.size() > 0 ||
         std::any_of(timers.callbacks.begin(), timers.callbacks.end(), is_set);
}

}  // namespace

Refusal Core::why_not_save() const {
  if (timers.is_firing_steps()) return "a timer's callback cannot save; its step can";
  if (in_step && prediction.is_on)
    return "a step of a rollback game may be taken back; save in the frame";
  if (task_runner.count() == 0) return std::nullopt;
  const std::vector<TaskInfo> first = tasks.list(1);
  return std::string("the task \"")
      .append(first.empty() ? "" : first[0].name)
      .append("\" is running, and a coroutine cannot be saved or rolled back; named timers can");
}

Refusal Core::why_not_jump() const {
  if (in_step || calls() != InputSource::Calls::Refused) return std::nullopt;
  return "in a network game it would change this machine alone; call it in a step";
}

Result Core::save(Snapshot& snapshot) {
  Refusal error = why_not_save();
  if (!error) error = copy_into(snapshot, false);
  return error ? refused(log, "save", std::move(*error)) : Result();
}

Refusal Core::copy_into(Snapshot& snapshot, bool is_for_undo) {
  if (snapshot.data_.use_count() != 1) snapshot.data_ = std::make_shared<SnapshotData>(*catalog);
  // Until it is whole, since a part may refuse or throw.
  std::shared_ptr<SnapshotData> held = std::move(snapshot.data_);
  SnapshotData& data = *held;
  SceneScope scope(*this);
  scope.is_lenient = is_for_undo;
  std::size_t count = 0;
  Refusal error;
  parts.for_each([&](const std::string& name, const Parts::Part& part) {
    SnapshotData::Part& saved =
        count++ < data.parts.size() ? data.parts[count - 1] : data.parts.emplace_back();
    Archive archive(Pass::Copy, saved.bytes, 0, &scope);
    part.transfer(archive);
    saved.name = name;
    saved.type = part.type;
    saved.size = archive.medium.written();
    if (!error) error = in_part(name, archive);
  });
  if (error) return error;
  data.parts.resize(count);

  data.just_loaded = state.just_loaded_ && !in_step;
  data.loaded_version = state.loaded_version_;
  data.moment = timers.owners.moment();
  data.catalog = catalog;
  data.simulation.clock = simulation.clock;
  data.simulation.input = simulation.input;
  data.waiting_calls = waiting_calls;
  data.seats = frontend.input.seats();
  timers.save(data.simulation.timers);
  snapshot.data_ = std::move(held);
  return std::nullopt;
}

std::size_t Core::size_of(const Snapshot& snapshot) {
  const SnapshotData& data = *snapshot.data_;
  std::size_t size = data.simulation.timers.nodes.size() * sizeof(TimerNode);
  for (const SnapshotData::Part& part : data.parts) size += part.size;
  return size;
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

Result Core::restore(const Snapshot& snapshot, bool is_seek) {
  const SnapshotData* data = snapshot.data_.get();
  Refusal obstacle = data ? why_not_jump() : "the snapshot is empty";
  if (!obstacle && data->catalog != catalog) {
    obstacle = has_callbacks_or_owners(data->simulation.timers)
                   ? "the snapshot has callbacks or owners of another context"
                   : adopt_catalog(*data->catalog);
    follow_simulation();
  }
  if (obstacle) return refused(log, "restore", std::move(*obstacle));
  if (in_step) return jump_after_step_ = snapshot, Result();
  // A copy, since a callback that goes may own the game's.
  Refusal flaw = restore_now(Snapshot(snapshot), is_seek);
  observers.tell(&Observer::state_replaced);
  return Result(std::move(flaw), true);
}

Refusal Core::restore_now(const Snapshot& snapshot, bool is_seek) {
  const SnapshotData& data = *snapshot.data_;
  task_runner.clear();  // none was running when it was saved
  if (is_live() && data.catalog == catalog) frontend.input.sit_at(data.seats, false);
  Refusal flaw = put_back_with_owners(snapshot, is_seek);
  follow_jump();
  if (flaw) log.write("restore: " + flaw->insert(0, "it is not exact: "));
  return flaw;
}

Refusal Core::put_back_with_owners(const Snapshot& snapshot, bool revives_released) {
  const SnapshotData& data = *snapshot.data_;
  timers.owners.begin_jump();
  const ScopeExit end_jump([&] { timers.end_orphans(); });
  Refusal flaw = put_back(snapshot, nullptr);
  if (timers.cancel_for_ended_owners(data.moment, revives_released) && !flaw)
    flaw = "an Owner has ended timers since, and they stay cancelled; make it a field of a part";
  note_load(data.just_loaded, data.loaded_version);
  return flaw;
}

Refusal Core::put_back(const Snapshot& snapshot, Undo* undo) {
  const SnapshotData& data = *snapshot.data_;
  simulation.clock = data.simulation.clock;
  simulation.input = data.simulation.input;
  simulation.input.catalog = catalog.get();
  simulation.input.fit();
  waiting_calls = data.waiting_calls;
  timers.restore(data.simulation.timers);

  SceneScope scope(*this);
  scope.is_lenient = undo != nullptr;
  scope.is_foreign = data.catalog != catalog;
  Refusal flaw;
  for (const SnapshotData::Part& saved : data.parts) {
    Archive archive(Pass::Restore, std::span(saved.bytes).first(saved.size), &scope);
    archive.medium.undo = undo;
    const Parts::Part* part = parts.find(saved.name);
    if (archive.require(part && part->type == saved.type, "it has been removed since"))
      part->transfer(archive);
    archive.require(archive.unread().empty(), "it reads less than it has saved");
    if (!flaw) flaw = in_part(saved.name, archive);
  }
  parts.for_each([&](const std::string& name, const Parts::Part& /*part*/) {
    if (!flaw && !std::ranges::binary_search(data.parts, name, {}, &SnapshotData::Part::name))
      flaw = "the part " + name + " has been added since";
  });
  return flaw;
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
  state.just_loaded_ = false;
  if (is_live()) frontend.input.sit_at(Seats(), false);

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
                        [this](const Snapshot& snapshot) { restore_now(snapshot, false); },
                        [this](const Bytes& saved_game) {
                          Loader loader(*this, saved_game);
                          Refusal error = loader.open();
                          if (!error) error = loader.load();
                          if (error) log.refuse("state.load", *error);
                        }};
  std::visit(jump, std::exchange(jump_after_step_, {}));
  if (state.last_load_.is_waiting)
    state.last_load_ = {.error = "a restore or a reset later in its step has taken its place"};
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
  frontend_is_behind = has_jumped_ = mods_are_behind_ = true;
  cue_board.note_jump(simulation.clock.steps());
  rumble_board.note_jump(simulation.clock.steps());
  unseen_events_.clear();
  timers.take_names_back();
  show();
}

}  // namespace takt::detail
