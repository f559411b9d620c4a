#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "takt/input/event.hpp"
#include "takt/step/commands.hpp"

namespace takt {

/// The most calls on the simulation between two steps.
inline constexpr std::size_t max_commands = 1'000'000;

/// What a change of one input, such as a key or a stick, means for one action of one player.
///
/// An *edge* is a run of these: one for each action that the input is bound to. It replaces what
/// that input did before. The simulation chooses among the actions by its own stack of contexts,
/// and then by the length of their chords.
struct ActionInput {
  enum class Change : std::uint8_t {
    Plain,   ///< The player has just done it.
    Slide,   ///< The same, but no threshold was crossed, so a later value may stand in for it.
    Quiet,   ///< It is found to be so, which is no press and no tap.
    CutOff,  ///< The same, and the actions that end by it are cancelled.
    Motion,  ///< `value` is a distance, as of a mouse, and lasts for one step.
  };
  /// How `value` adds up with those of the action's other inputs.
  enum class Form : std::uint8_t {
    Whole,  ///< A stick or an axis. The strongest counts.
    Half,   ///< One direction of a stick, or a trigger. These are summed.
    Key,    ///< A direction that is on or off. Opposite ones follow `ActionSettings::opposite`.
  };
  /// The `input` of a value that no device gives. Each action has one such value of its own.
  static constexpr std::uint16_t injected = 0;

  ActionName action;  ///< None in an edge that lets go of the input.
  Vec2 value;         ///< Past the dead zone. For a button, `x` is 0 or 1.
  /// Any number that stays the same from an input's press to its release.
  std::uint16_t input = injected;
  std::uint8_t player = 0;
  std::uint8_t modifiers = 0;  ///< How many its chord has.
  Change change = Change::Plain;
  Form form = Form::Whole;
  /// It holds a button though the edge is no press, as a key does that went down in a pause.
  bool is_held = false;
  /// It is of the same edge as the one before, and has the same `input`, `player` and `change`.
  bool continues = false;

  friend bool operator==(const ActionInput&, const ActionInput&) = default;
  TAKT_FIELDS(action, value, input, player, modifiers, change, form, is_held, continues)
};

/// A command, and its place among a step's events and actions.
struct PlacedCommand {
  Command command;
  std::uint32_t events_before = 0;
  std::uint32_t actions_before = 0;

  friend bool operator==(const PlacedCommand&, const PlacedCommand&) = default;
};

/// All that reaches a step from outside. A step is a pure function of this and the state before it.
struct StepInput {
  /// Works an action as `inject` does, until it is given 0. For bots, and for other players.
  void set(int player, std::string_view action, Vec2 value);
  void set(int player, std::string_view action, double value) {
    set(player, action, Vec2{static_cast<float>(value), 0});
  }
  /// Appends a command, after the events and actions so far.
  void add(Command command) {
    commands.push_back({std::move(command), static_cast<std::uint32_t>(events.size()),
                        static_cast<std::uint32_t>(actions.size())});
  }
  /// Appends all of `later`.
  void append(const StepInput& later);
  /// Keeps its memory.
  void clear() {
    events.clear();
    actions.clear();
    commands.clear();
  }
  [[nodiscard]] bool empty() const { return events.empty() && actions.empty() && commands.empty(); }

  friend bool operator==(const StepInput&, const StepInput&) = default;
  void serialize(Archive& archive);

  std::vector<Event> events = {};         ///< What `ctx.input` shows.
  std::vector<ActionInput> actions = {};  ///< What the players' inputs mean.
  std::vector<PlacedCommand> commands = {};
};

}  // namespace takt
