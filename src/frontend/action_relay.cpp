#include "frontend/action_relay.hpp"

#include <algorithm>
#include "takt/detail/inlining.hpp"

namespace takt::detail {

void ActionRelay::pass(std::size_t person, std::uint16_t input, Change change,
                       std::span<const Hold> edge, Delivery delivery) {
  Told& told = told_[input];
  told.is_private = delivery == Delivery::Never;
  if (delivery == Delivery::Now) return send(person, input, change, edge);
  if (change == Change::Motion) return;
  if (std::any_of(edge.begin(), edge.end(),
                  [](const Hold& hold) { return hold.value != Vec2{}; })) {
    is_behind = told.is_kept_back = true;
  } else {
    send(person, input, change == Change::CutOff ? change : Change::Quiet, {});
  }
}

void ActionRelay::send(std::size_t person, std::uint16_t input, Change change,
                       std::span<const Hold> edge) {
  const Menus::Filter filter(menus_, person, edge);
  const auto passes = [&](const Hold& hold) { return filter.lets_through(hold); };
  const bool moves = std::any_of(edge.begin(), edge.end(), [&](const Hold& hold) {
    return hold.value != Vec2{} && passes(hold);
  });
  if (change == Change::Motion && !moves) return;
  if (change != Change::Motion) {
    std::uint8_t& holders = told_[input].holders;
    const unsigned bit = 1U << person;
    if (!moves && (holders & bit) == 0) return;
    holders = static_cast<std::uint8_t>(moves ? holders | bit : holders & ~bit);
  }

  // A stick that slides to rest keeps its list, so that the next value can stand in for this one.
  ActionInput next{.action = {},
                   .value = {},
                   .input = input,
                   .player = seats_.player_of(person),
                   .change = change,
                   .form = Hold::Form::Key};
  for (const Hold& hold : moves || change == Change::Slide ? edge : edge.first(0)) {
    if (!passes(hold)) continue;
    next.action = catalog_[hold.action].key;
    next.value = hold.value;
    next.modifiers = hold.modifiers;
    next.form = hold.form;
    next.is_held = hold.is_active;
    steps_.add(next);
    next.continues = true;
  }
  if (!next.continues) steps_.add(next);
}

void ActionRelay::pass_injected(std::size_t person, const Hold& hold, Change change) {
  const ActionDefinition& definition = catalog_[hold.action];
  if (hold.value != Vec2{} && menus_.covered(person)[definition.context]) return;
  steps_.hurry();
  steps_.add(ActionInput{.action = definition.key,
                         .value = hold.value,
                         .player = seats_.player_of(person),
                         .change = change,
                         .is_held = hold.is_active});
}

TAKT_COLD void ActionRelay::retell(const ActionView& frame, bool all) {
  for (std::size_t person = 0; person < frame.players.size(); ++person) {
    const std::span<const Hold> holds = frame.players[person].holds;
    for (std::size_t first = 0; first < holds.size();) {
      const std::span<const Hold> edge = holds_at(holds, first);
      first += edge.size();
      const std::uint16_t input = edge[0].input;
      if (input == ActionInput::injected && all) pass_injected(person, edge[0], Change::CutOff);
      if (edge[0].is_injected() || input >= told_.size() || told_[input].is_private) continue;
      if (all || told_[input].is_kept_back)
        send(person, input, all ? Change::CutOff : Change::Quiet, edge);
    }
  }
  if (!std::exchange(is_behind, false)) return;
  for (Told& told : told_) told.is_kept_back = false;
}

void ActionRelay::start_from(const ActionView& simulated, const ActionView& frame) {
  for (std::size_t player = 0; player < simulated.players.size(); ++player) {
    const std::size_t person = seats_.person_of(player);
    const std::span<const Hold> holds = simulated.players[player].holds;
    for (std::size_t first = 0; first < holds.size(); first += holds_at(holds, first).size()) {
      const Hold& hold = holds[first];
      if (hold.input == Hold::injected_in_step) continue;
      const auto is_same = [&](const Hold& own) {
        return own.input == hold.input && (!hold.is_injected() || own.action == hold.action);
      };
      const bool is_known = hold.input < told_.size();
      const bool is_still_held = is_known && !told_[hold.input].is_private &&
                                 person < frame.players.size() &&
                                 std::any_of(frame.players[person].holds.begin(),
                                             frame.players[person].holds.end(), is_same);
      if (is_still_held) {
        told_[hold.input].holders |= static_cast<std::uint8_t>(1U << person);
        continue;
      }
      steps_.add(
          ActionInput{.action = hold.is_injected() ? catalog_[hold.action].key : ActionName(),
                      .value = {},
                      .input = hold.input,
                      .player = static_cast<std::uint8_t>(player),
                      .change = Change::CutOff});
    }
  }
}

}  // namespace takt::detail
