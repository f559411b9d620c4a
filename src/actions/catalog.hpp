#pragma once

#include <optional>
#include <string>
#include <vector>

#include "takt/actions/actions.hpp"
#include "takt/step/commands.hpp"

namespace takt::detail {

/// Why a call is refused, or nothing.
using Refusal = std::optional<std::string>;
/// A context's place in the catalog. 0 is "gameplay".
using ContextId = std::uint16_t;

/// Clockwise from up, for a player who faces right.
enum class Direction : std::uint8_t {
  // clang-format off
  Up, UpForward, Forward, DownForward, Down, DownBack, Back, UpBack,
  Centre,  // also that of a button
  // clang-format on
};

/// A button that is down, or a stick that points one way.
struct Gesture {
  Action action;
  Direction direction;

  friend bool operator==(Gesture, Gesture) = default;
};

struct SequenceStep {
  std::vector<Gesture> together;
  double charge = 0;  ///< Seconds for which its one gesture must last.
};
inline constexpr std::size_t max_sequence_steps = 8;

struct ActionDefinition {
  ActionName key;
  ContextId context = 0;
  ActionKind kind = ActionKind::Button;
  std::vector<Action> sequences;  ///< That it is a step of.
  std::vector<SequenceStep> steps;
  std::string name;  ///< Without its context.
  command::DefineAction command;
};

struct ContextDefinition {
  ContextName key;
  std::string name;
};

/// The names and kinds of a game's actions and contexts, which both halves read. It only grows, and
/// is no state: ids mean nothing outside this process, and a restore leaves it alone.
class Catalog {
 public:
  Catalog();

  /// Does nothing for an action that is there already.
  Refusal define(const command::DefineAction& command);
  /// Nothing if the name is not valid, or there is no room.
  std::optional<ContextId> find_or_add_context(std::string_view name);

  [[nodiscard]] Action find(ActionName name) const {
    const std::size_t last = table_.size() - 1;
    std::size_t place = static_cast<std::size_t>(name.hash) & last;
    while (table_[place].key && table_[place].key != name) place = (place + 1) & last;
    return table_[place].action;
  }
  [[nodiscard]] Action find(std::string_view name) const { return find(ActionName(name)); }
  [[nodiscard]] std::optional<ContextId> find_context(ContextName name) const;
  [[nodiscard]] std::optional<ContextId> find_context(std::string_view name) const;
  /// The message for a context that is not there, with the nearest that is.
  [[nodiscard]] std::string unknown_context(std::string_view name) const;

  /// Action 0 is none, and so is one that is not this catalog's.
  [[nodiscard]] Action known(Action action) const { return action.id < size() ? action : Action{}; }
  [[nodiscard]] const ActionDefinition& operator[](Action action) const {
    return actions_[action.id];
  }
  /// One more than the highest id.
  [[nodiscard]] std::size_t size() const { return actions_.size(); }
  [[nodiscard]] const std::vector<ContextDefinition>& contexts() const { return contexts_; }
  [[nodiscard]] const std::vector<Action>& pointers() const { return pointers_; }

  static constexpr const char* name_rule = "a name has 1 to 100 bytes, and no comma or second dot";

 private:
  struct Entry {
    ActionName key;
    Action action;
  };

  void add_to_table(Action action);

  std::vector<ActionDefinition> actions_{1};
  std::vector<ContextDefinition> contexts_;
  std::vector<Action> pointers_;
  std::vector<Entry> table_{4};  // open addressing; a power of two, and at most a quarter full
};

}  // namespace takt::detail
