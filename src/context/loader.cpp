#include "context/loader.hpp"

#include "simulation/own_parts.hpp"
#include "support/scope_exit.hpp"

namespace takt::detail {
namespace {

// A few bytes can stand for a large object, so a load's memory is bounded apart from the file's.
std::size_t memory_for(std::size_t file_size) {
  constexpr std::uint64_t at_least = 256 << 20;
  return static_cast<std::size_t>(std::min<std::uint64_t>(at_least + std::uint64_t{256} * file_size,
                                                          std::numeric_limits<std::size_t>::max()));
}

}  // namespace

Refusal Loader::open() {
  if (Refusal error = game_.open(bytes_)) return error;
  const std::vector<SavedGame::Part>& parts = game_.parts;
  if (parts.size() < own_parts.size()) return "it is damaged: it lacks takt's own parts";
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool is_in_place = i < own_parts.size()
                                 ? parts[i].name == own_parts[i].name
                                 : !parts[i].name.starts_with("takt.") &&
                                       (i == own_parts.size() || parts[i - 1].name < parts[i].name);
    if (!is_in_place)
      return "it is damaged: the part " + quoted_briefly(parts[i].name) + " is out of place";
  }
  const auto games = std::span(game_.parts).subspan(own_parts.size());
  for (const auto& [old_name, name] : core_.state.new_names_) {
    const auto old = std::ranges::find(games, old_name, &SavedGame::Part::name);
    if (old != games.end() && std::ranges::find(games, name, &SavedGame::Part::name) == games.end())
      old->name = name;
  }
  if (!core_.state.new_names_.empty()) std::ranges::sort(games, {}, &SavedGame::Part::name);

  if (const std::optional<int> own = core_.state.version_; own && game_.version > *own) {
    return std::string("it was saved by version ")
        .append(std::to_string(game_.version))
        .append(" of the game, and this is version ")
        .append(std::to_string(*own));
  }
  return std::nullopt;
}

Refusal Loader::load() {
  // A task's destructors belong to the old state, but may only run once the load is known to work.
  Refusal error = core_.task_runner.count() > 0 ? attempt(false) : std::nullopt;
  if (!error) {
    core_.task_runner.clear();
    error = attempt(true);
  }
  core_.state.last_load_ = error ? LoadReport{.error = error} : std::move(report_);
  if (error) return error;
  core_.follow_load();
  core_.note_load(true, game_.version);
  return std::nullopt;
}

Refusal Loader::attempt(bool keeps) {
  Snapshot before;
  if (const Refusal error = core_.copy_into(before, true))
    return "the game's present state cannot be kept: " + *error;

  core_.timers.owners.begin_jump();
  const ScopeExit end_jump([&] { core_.timers.end_orphans(); });
  Undo undo;
  bool has_worked = false;
  // Also if a `serialize` throws.
  const ScopeExit put_back([&] {
    undo.has_failed = !(has_worked && keeps);
    if (undo.has_failed) core_.put_back(before, &undo);
  });
  Refusal error = read_parts(undo);
  has_worked = !error;
  return error;
}

Refusal Loader::read_parts(Undo& undo) {
  SceneScope scope(core_);
  scope.version = game_.version;
  report_ = {};
  std::size_t budget = memory_for(bytes_.size());
  for (std::size_t index = 0; index < game_.parts.size(); ++index) {
    const auto& [name, bytes] = game_.parts[index];
    Archive archive(Pass::Read, bytes, &scope);
    archive.medium.shapes = game_.names();
    archive.medium.undo = &undo;
    archive.medium.budget = budget;
    if (index < own_parts.size()) {
      pass_as_one(archive, [&](Archive& inner) { read_own_part(inner, index); });
    } else if (const Parts::Part* part = core_.parts.find(name)) {
      part->transfer(archive);
    } else {
      report_.unknown_parts.emplace_back(name);
      continue;
    }
    if (!archive.require(archive.unread().empty(), "it has more than the game reads"))
      return in_part(name, archive);
    budget = archive.medium.budget;
  }
  const auto saved = std::span(game_.parts).subspan(own_parts.size());
  core_.parts.for_each([&](const std::string& name, const Parts::Part& /*part*/) {
    if (!std::ranges::binary_search(saved, std::string_view(name), {}, &SavedGame::Part::name))
      report_.missing_parts.push_back(name);
  });
  return std::nullopt;
}

// In the order of `own_parts`.
void Loader::read_own_part(Archive& archive, std::size_t index) {
  Simulation& simulation = core_.simulation;
  if (index == 0) return simulation.clock.serialize(archive);
  if (index == 1) return read_timers(archive);
  if (index == 2) return simulation.input.keys.serialize(archive);
  (game_.format == 1 ? read_actions_of_version_1 : read_actions)(archive, simulation.input);
}

void Loader::read_timers(Archive& archive) {
  const TimerSet& live = core_.timers.stepped;
  TimerSet loaded(0);
  const auto reattach = [&](Slot slot, std::string_view name, bool is_loop) {
    const State& state = core_.state;
    const State::Callbacks& attached = is_loop ? state.loop_callbacks_ : state.timer_callbacks_;
    if (const auto found = attached.find(name); found != attached.end())
      return loaded.set_callback(slot, found->second), true;
    const Slot twin = live.find(name, is_loop);
    if (twin >= live.callbacks.size() || !live.callbacks[twin]) return false;
    loaded.set_callback(slot, live.callbacks[twin]);
    // What the callback captured still ends with its owner.
    if (live.owners.has(twin)) loaded.owners.join(slot, live.owners.name_of(twin));
    loaded.nodes[slot].grouped = live.owners.has(twin);
    return true;
  };
  detail::read_timers(archive, loaded, core_.simulation.clock, reattach);
  if (!archive.error()) core_.timers.restore(loaded);
}

}  // namespace takt::detail
