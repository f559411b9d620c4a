#pragma once

#include <span>

#include "actions/gates.hpp"
#include "actions/settings_table.hpp"
#include "takt/step/input.hpp"

namespace takt::detail {

/// What a view goes by, and does not own.
struct Rules {
  [[nodiscard]] const Passage& passage(std::size_t player, Action action) const {
    return gates.passage(player, catalog[action].context);
  }

  const Catalog& catalog;
  const SettingsTable& settings;
  const Gates& gates;
};

/// One action that an input is bound to, for as long as that input is away from rest.
struct Hold {
  using Form = ActionInput::Form;
  /// The `input` of what a step has injected. Between steps it is `ActionInput::injected`.
  static constexpr std::uint16_t injected_in_step = 0xFFFF;

  [[nodiscard]] bool is_injected() const {
    return input == ActionInput::injected || input == injected_in_step;
  }

  Vec2 value;
  Action action;
  std::uint16_t input = ActionInput::injected;
  std::uint8_t modifiers = 0;
  Form form = Form::Whole;
  /// It works the action. If not, another action has the input, or a button needs a fresh press.
  /// In an edge that is given to a view, it is `ActionInput::is_held`.
  bool is_active = false;
  /// In an edge: it is no press, whatever the edge is.
  bool is_late = false;
};

/// Which of the actions in one edge get the input: those of the highest context that consumes it,
/// and of the contexts above; and of those, the ones with the longest chord.
class Rivals {
 public:
  Rivals(const Rules& rules, std::size_t player, std::span<const Hold> edge)
      : rules_(rules), player_(player) {
    if (edge.size() < 2) return;
    for (const Hold& hold : edge) {
      const ContextId context = rules.catalog[hold.action].context;
      const Passage& own = rules.gates.passage(player, context);
      if (own.is_open() && own.level > consumed_.level &&
          rules.gates.settings(context).consume != Consume::Nothing)
        consumed_ = {Reason::Consumed, context, own.level};
    }
    for (const Hold& hold : edge) {
      if (hold.modifiers > most_modifiers_ && by_context(hold).is_open()) {
        most_modifiers_ = hold.modifiers;
        longest_ = hold.action;
      }
    }
  }

  /// Without regard to chords, which are settled at the press.
  [[nodiscard]] Passage by_context(const Hold& hold) const {
    const Passage& own = rules_.passage(player_, hold.action);
    return own.is_open() && own.level < consumed_.level ? consumed_ : own;
  }
  [[nodiscard]] Passage passage(const Hold& hold) const {
    const Passage own = by_context(hold);
    const bool loses = own.is_open() && hold.modifiers < most_modifiers_;
    return loses ? Passage{Reason::LostToChord, longest_.id} : own;
  }

 private:
  const Rules& rules_;
  std::size_t player_;
  Passage consumed_;  // what the contexts below the consumer get
  Action longest_;
  std::uint8_t most_modifiers_ = 0;
};

/// The holds from `first` on that are of the same input. An injected value is an input of its own.
template <class AnyHold>
[[nodiscard]] std::span<AnyHold> holds_at(std::span<AnyHold> holds, std::size_t first) {
  std::size_t end = first + 1;
  while (end < holds.size() && holds[end].input == holds[first].input && !holds[end].is_injected())
    ++end;
  return holds.subspan(first, end - first);
}

}  // namespace takt::detail
