#include "actions/catalog.hpp"

#include <algorithm>

#include "actions/sequence_text.hpp"
#include "step/names.hpp"
#include "support/names.hpp"

namespace takt::detail {
namespace {

bool is_name(std::string_view name) {
  const auto is_banned = [](unsigned char byte) {
    return byte < ' ' || byte == '.' || byte == ',';
  };
  return name.size() <= 100 && !fold_name(name).empty() &&
         std::none_of(name.begin(), name.end(), is_banned);
}

}  // namespace

Catalog::Catalog() { find_or_add_context(Actions::default_context); }

std::optional<ContextId> Catalog::find_context(ContextName name) const {
  for (ContextId id = 0; id < contexts_.size(); ++id) {
    if (contexts_[id].key == name) return id;
  }
  return std::nullopt;
}

std::optional<ContextId> Catalog::find_context(std::string_view name) const {
  // Folding a long name allocates, and games push contexts in their frames.
  for (ContextId id = 0; id < contexts_.size(); ++id) {
    if (contexts_[id].name == name) return id;
  }
  return find_context(ContextName(name));
}

std::optional<ContextId> Catalog::find_or_add_context(std::string_view name) {
  if (const auto found = find_context(name)) return found;
  if (!is_name(name) || contexts_.size() == max_action_contexts) return std::nullopt;
  contexts_.push_back({ContextName(name), std::string(name)});
  return static_cast<ContextId>(contexts_.size() - 1);
}

std::string Catalog::unknown_context(std::string_view name) const {
  std::vector<std::string> names;
  for (const ContextDefinition& each : contexts_) names.push_back(each.name);
  return unknown_name(name, "a context", names);
}

Refusal Catalog::define(const command::DefineAction& command) {
  const FullName name(command.name);
  if (!is_name(name.action) || !is_name(name.context)) return name_rule;
  ActionDefinition definition{ActionName(command.name), 0,      command.kind, {}, {},
                              std::string(name.action), command};
  if (const Action found = find(definition.key)) {
    if (actions_[found.id].kind == command.kind) return std::nullopt;
    return command.name + " is another kind of action";
  }
  if (size() > max_actions) return "there are max_actions actions already";
  if (command.kind == ActionKind::Sequence) {
    if (Refusal refusal = parse_sequence(*this, command.steps, definition.steps)) return refusal;
  }
  const auto context = find_or_add_context(name.context);
  if (!context) return "there are max_action_contexts contexts already";
  definition.context = *context;

  const Action action{static_cast<std::uint16_t>(size())};
  for (const SequenceStep& step : definition.steps) {
    for (const Gesture gesture : step.together) {
      std::vector<Action>& sequences = actions_[gesture.action.id].sequences;
      if (sequences.empty() || sequences.back() != action) sequences.push_back(action);
    }
  }
  if (command.kind == ActionKind::Pointer) pointers_.push_back(action);
  actions_.push_back(std::move(definition));
  if (4 * size() > table_.size()) {
    table_.assign(2 * table_.size(), {});
    for (Action each{1}; each != action; ++each.id) add_to_table(each);
  }
  add_to_table(action);
  return std::nullopt;
}

void Catalog::add_to_table(Action action) {
  const ActionName key = actions_[action.id].key;
  auto place = static_cast<std::size_t>(key.hash);
  while (table_[place % table_.size()].key) ++place;
  table_[place % table_.size()] = {key, action};
}

}  // namespace takt::detail
