// The part of `ActionView` that derives an action's value from the inputs that hold it.

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "actions/action_view.hpp"
#include "actions/vectors.hpp"
#include "support/assert.hpp"
#include "takt/detail/inlining.hpp"

namespace takt::detail {
namespace {

// The keys of one axis, oldest first.
class KeyAxis {
 public:
  void add(float sign) {
    if (sign == 0) return;
    if (first_ == 0) first_ = sign;
    opposed_ = opposed_ || sign != first_;
    last_ = sign;
  }
  [[nodiscard]] float value(Opposites rule) const {
    return rule == Opposites::Last ? last_ : rule == Opposites::Neutral && opposed_ ? 0 : first_;
  }

 private:
  float first_ = 0;
  float last_ = 0;
  bool opposed_ = false;
};

}  // namespace

// Keys count together, as do halves of axes. Of those two and each whole stick, the strongest wins.
Vec2 ActionView::combine(const Player& player, Action action, Opposites opposite,
                         std::span<const Hold> taps) {
  std::array<KeyAxis, 2> keys;
  Vec2 halves;
  Vec2 strongest;
  // Of two that are as strong, the same one wins whichever came first.
  const auto rank = [](Vec2 value) { return std::tuple(length(value), value.x, value.y); };
  const auto offer = [&](Vec2 candidate) {
    if (rank(candidate) > rank(strongest)) strongest = candidate;
  };
  for (const Hold& tap : taps) {
    if (tap.action == action) keys[0].add(tap.value.x), keys[1].add(tap.value.y);
  }
  for (const Hold& hold : player.holds) {
    if (hold.action != action || !hold.is_active) continue;
    if (hold.form == Hold::Form::Key) {
      keys[0].add(hold.value.x);
      keys[1].add(hold.value.y);
    } else if (hold.form == Hold::Form::Half) {
      halves += hold.value;
    } else {
      offer(hold.value);
    }
  }
  offer({keys[0].value(opposite), keys[1].value(opposite)});
  offer(halves);
  return at_most_one(strongest);
}

Vec2 ActionView::value_of(std::size_t player, Action action, Opposites opposite) const {
  const Player& own = players[player];
  return own.taps.empty() ? own.triggers.states[action.id].value
                          : combine(own, action, opposite, own.taps);
}

void ActionView::update(const Rules& rules, std::size_t player, Action action, Manner manner) {
  Triggers& triggers = players[player].triggers;
  if (rules.catalog[action].kind == ActionKind::Button) {
    const int holds = triggers.states[action.id].holds;
    TAKT_ASSERT(holds >= 0);
    set_engaged(rules, player, action, manner, holds > 0);
    if (holds == 0 && !rules.catalog[action].sequences.empty()) {
      follow_sequences(rules, player);  // a tap is pressed as it is let go
      note_step(rules, player,
                {{action, Direction::Centre}, is_open_ && manner == Manner::Plain, true});
    }
  } else if (rules.catalog[action].kind != ActionKind::Pointer) {
    update_value(rules, player, action, manner);
  }
  if (!triggers.steps_made.empty()) follow_sequences(rules, player);
}

// Taking a hold away can engage an action, as one of two opposite keys does. That is no press.
void ActionView::set_engaged(const Rules& rules, std::size_t player, Action action, Manner manner,
                             bool engaged) {
  Triggers& triggers = players[player].triggers;
  if (engaged == triggers.has(action, ActionFlag::Engaged)) return;
  if (!engaged) return triggers.disengage(scope(rules, player), action, manner);
  const bool is_press = is_open_ && manner == Manner::Plain;
  triggers.engage(scope(rules, player), action, is_press ? manner : Manner::Quiet);
}

TAKT_COLD void ActionView::update_value(const Rules& rules, std::size_t player, Action action,
                                        Manner manner) {
  Triggers& triggers = players[player].triggers;
  Triggers::State& state = triggers.states[action.id];
  const ActionSettings& settings = rules.settings.of(player, action);
  const Vec2 before =
      std::exchange(state.value, combine(players[player], action, settings.opposite, {}));

  // Going straight to the other side is a new press, as it is by way of the middle.
  const auto is_engaged = [&] { return triggers.has(action, ActionFlag::Engaged); };
  if (is_engaged() && manner == Manner::Plain && dot(before, state.value) < 0)
    triggers.disengage(scope(rules, player), action, manner);
  const bool engaged = is_past_threshold(state.value, settings, is_engaged());
  if (!engaged && !is_engaged() && state.value != Vec2{}) state.reason = Reason::UnderThreshold;
  set_engaged(rules, player, action, manner, engaged);

  if (rules.catalog[action].kind != ActionKind::Stick) return;
  const bool is_mirrored = rules.gates.player(player).is_mirrored;
  const Direction direction = engaged ? direction_of(state.value, is_mirrored) : Direction::Centre;
  if (std::exchange(state.direction, direction) != direction)
    note_step(rules, player, {{action, direction}, is_open_ && manner == Manner::Plain});
}

TAKT_COLD void ActionView::follow_sequences(const Rules& rules, std::size_t player) {
  std::vector<Action>& made = players[player].triggers.steps_made;
  // A sequence is no step of another, so the list does not grow meanwhile.
  for (const Action action : made) note_step(rules, player, {{action, Direction::Centre}});
  made.clear();
}

void ActionView::note_step(const Rules& rules, std::size_t player, Triggers::Move move) {
  for (const Action sequence : rules.catalog[move.gesture.action].sequences) {
    if (!rules.settings.is_defined(sequence)) continue;
    players[player].triggers.advance_sequence(scope(rules, player), sequence, move,
                                              rules.passage(player, sequence).is_open());
  }
}

}  // namespace takt::detail
