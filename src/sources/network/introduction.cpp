#include "sources/network/introduction.hpp"

#include "state/hashing.hpp"
#include "support/names.hpp"

namespace takt::detail {
namespace {

// Another machine's text goes into a log.
std::string shown(std::string_view text) {
  std::string line("\"");
  for (const char byte : text.substr(0, 200))
    line += static_cast<unsigned char>(byte) < ' ' ? '?' : byte;
  return line + '"';
}

bool is_of_ui(Core& core, ContextId context) { return core.frontend.input.menus().is_ui(context); }

// The first name that one side lacks.
template <class Map>
Refusal compare_names(const Map& own, const Map& theirs, const char* kind) {
  for (const auto& [name, value] : theirs) {
    if (!own.contains(name))
      return std::string("it has the ") + kind + shown(name) + ", which this one lacks";
  }
  for (const auto& [name, value] : own) {
    if (!theirs.contains(name)) return std::string("it lacks the ") + kind + shown(name);
  }
  return std::nullopt;
}

std::map<std::string, std::uint64_t> part_hashes(const Core& core) {
  std::map<std::string, std::uint64_t> all;
  core.state.for_each_hash(
      [&](std::string_view name, std::uint64_t hash) { all.emplace(name, hash); });
  return all;
}

}  // namespace

Description::Description(Core& core, std::string_view given_version)
    : version(given_version), state_version(core.state.version()) {
  constexpr std::array kinds{"a button", "an axis", "a stick", "the sequence ", "a pointer"};
  const Catalog& catalog = *core.catalog;
  for (Action action{1}; action.id < catalog.size(); ++action.id) {
    const ActionDefinition& own = catalog[action];
    if (is_of_ui(core, own.context)) continue;
    const std::string context = own.context == 0 ? "" : catalog.contexts()[own.context].name + '.';
    actions[fold_name(context) + fold_name(own.name)] =
        kinds[static_cast<std::size_t>(own.kind)] + fold_name(own.command.steps);
  }
}

std::uint32_t Description::hash() const {
  return static_cast<std::uint32_t>(
      hash_by([copy = *this](Archive& archive) mutable { archive(copy); }));
}

Refusal Description::compare(const Description& theirs) const {
  if (version != theirs.version)
    return "its version is " + shown(theirs.version) + ", and this one's is " + shown(version);
  if (state_version != theirs.state_version) {
    return "its state's version is " + std::to_string(theirs.state_version) +
           ", and this one's is " + std::to_string(state_version);
  }
  if (Refusal difference = compare_names(actions, theirs.actions, "action ")) return difference;
  for (const auto& [name, what] : theirs.actions) {
    if (const std::string& own = actions.find(name)->second; own != what)
      return "its action " + shown(name) + " is " + shown(what) + ", and this one's is " +
             shown(own);
  }
  return std::nullopt;
}

// Sums, since the order of definitions does not count.
std::uint64_t fingerprint_of(Core& core) {
  const Rules rules = core.simulation.input.rules();
  std::uint64_t sum = core.hash();
  const auto add = [&sum](auto name, auto settings) {
    if (settings != decltype(settings){})
      sum += hash_by([&](Archive& archive) { archive(name, settings); });
  };
  for (ContextId id = 0; id < rules.catalog.contexts().size(); ++id) {
    if (!is_of_ui(core, id)) add(rules.catalog.contexts()[id].key, rules.gates.settings(id));
  }
  for (Action action{1}; action.id < rules.catalog.size(); ++action.id) {
    if (!is_of_ui(core, rules.catalog[action].context))
      add(rules.catalog[action].key, rules.settings.games(action));
  }
  return sum;
}

void Welcome::take_from(Core& core) {
  refusal = core.look_at(core.prediction.confirmed_state, [&] {
    parts = part_hashes(core);
    WaitingCalls(core.waiting_calls).carry_into(waiting_calls);
    return state.take_from(core);
  });
}

Refusal Welcome::give_to(Core& core) const {
  const std::map<std::string, std::uint64_t> own = part_hashes(core);
  if (Refusal difference = compare_names(own, parts, "part ")) return difference;
  if (refusal) {
    std::string what = "settings differ";
    for (const auto& [name, hash] : parts) {
      if (own.find(name)->second != hash && (what[0] == 's' || !name.starts_with("takt.")))
        what = "part " + shown(name) + " differs";
    }
    return "its " + what + ", and its state cannot travel: " + refusal->substr(0, 400);
  }
  if (Refusal error = state.give_to(core)) return "its state does not load: " + *error;
  core.waiting_calls.clear();
  for (const PlacedCommand& each : waiting_calls.commands) {
    core.simulation.preview(each.command);
    core.waiting_calls.add(each.command);
  }
  core.follow_simulation();
  core.frontend.input.show_others(core.simulation.input);
  return std::nullopt;
}

}  // namespace takt::detail
