// How edges and changes of context become holds. action_values.cpp has what holds make of an
// action.

#include "actions/action_view.hpp"

#include <algorithm>
#include <utility>

#include "support/assert.hpp"
#include "takt/detail/inlining.hpp"

namespace takt::detail {
namespace {

bool is_button(const Rules& rules, Action action) {
  return rules.catalog[action].kind == ActionKind::Button;
}

bool is_moved(const Hold& hold) { return hold.value != Vec2{}; }

/// Whether a longer chord takes the input from it even once it has it.
bool follows_chords(const Rules& rules, const Hold& hold) {
  return hold.form != Hold::Form::Key && !is_button(rules, hold.action);
}

void note_tap(ActionView::Player& player, const Hold& hold) {
  std::erase_if(player.taps, [&](const Hold& tap) {
    return tap.input == hold.input && tap.action == hold.action;
  });
  player.taps.push_back(hold);
}

Triggers::Manner manner_of(ActionInput::Change change) {
  if (change == ActionInput::Change::Quiet) return Triggers::Manner::Quiet;
  return change == ActionInput::Change::CutOff ? Triggers::Manner::CutOff : Triggers::Manner::Plain;
}

}  // namespace

void ActionView::fit(std::size_t actions, std::size_t player_count) {
  if (player_count > players.size()) players.resize(player_count);
  for (Player& player : players) player.triggers.fit(actions);
}

void ActionView::open(const Rules& rules, const ViewTimes& start, bool keeps_edges) {
  is_open_ = true;
  times = start;
  for (std::size_t player = 0; player < players.size(); ++player) {
    Triggers& triggers = players[player].triggers;
    if (!keeps_edges) triggers.clear_edges(), players[player].taps.clear();
    if (!triggers.has_watched()) continue;
    triggers.age_watched(scope(rules, player), keeps_edges);
    follow_sequences(rules, player);
  }
  for (const Injection& each : injections) inject(rules, each.player, each.hold, Change::Plain);
  injections.clear();
}

std::span<const Hold> ActionView::holds_of(std::size_t player, std::uint16_t input) const {
  const std::span<const Hold> holds = players[player].holds;
  std::size_t first = 0;
  while (first < holds.size() && holds[first].input != input) ++first;
  return first < holds.size() ? holds_at(holds, first) : holds.last(0);
}

void ActionView::apply(const Rules& rules, std::size_t player, std::uint16_t input, Change change,
                       std::span<const Hold> edge) {
  TAKT_ASSERT(player < players.size() && input != ActionInput::injected);
  settle(rules);
  if (change == Change::Motion) return add_motion(rules, player, edge);

  std::vector<Hold>& holds = players[player].holds;
  const std::span<const Hold> found = holds_of(player, input);
  const auto first = static_cast<std::size_t>(found.data() - holds.data());
  const std::size_t count = found.size();
  if (count > 0 && change == Change::Plain && !edge.empty() && edge[0].form == Hold::Form::Key) {
    // A restore has brought back an earlier press of this key.
    apply(rules, player, input, Change::CutOff, {});
    return apply(rules, player, input, change, edge);
  }

  const Manner manner = manner_of(change);
  if (std::any_of(edge.begin(), edge.end(), is_moved)) {
    const Rivals rivals(rules, player, edge);
    for (const Hold& offered : edge) {
      const bool takes =
          takes_hold(rules, player, offered, rivals, {holds.data() + first, count}, manner);
      Hold& hold = holds.emplace_back(offered);
      hold.is_active = hold.is_late = false;
      if (takes) activate(players[player], hold);
      if (takes && change == Change::Plain && hold.form == Hold::Form::Key &&
          !is_button(rules, hold.action))
        note_tap(players[player], hold);
    }
  }
  if (manner == Manner::CutOff)
    std::erase_if(players[player].taps, [input](const Hold& tap) { return tap.input == input; });
  for (std::size_t i = first; i < first + count; ++i) deactivate(players[player], holds[i]);
  const auto start = holds.begin() + static_cast<std::ptrdiff_t>(first);
  holds.erase(start, start + static_cast<std::ptrdiff_t>(count));
  // What a chord takes its key from has not been let go.
  const bool completes_chord =
      change == Change::Slide && !edge.empty() && edge[0].form == Hold::Form::Key;
  for (const Action action : std::span(changed_).first(completes_chord ? changed_.size() : 0)) {
    if (players[player].triggers.states[action.id].holds == 0)
      update(rules, player, action, Manner::CutOff);
  }
  update_changed(rules, player, manner);
}

void ActionView::apply(const Rules& rules, std::size_t player, std::span<const ActionInput> edge) {
  const std::uint16_t input = edge[0].input;
  named_.clear();
  for (const ActionInput& each : edge) {
    const Action action = rules.catalog.find(each.action);
    // The sum is never -0, which would hash apart from the 0 that a recording gives back.
    if (action)
      named_.push_back(
          {each.value + Vec2{}, action, input, each.modifiers, each.form, each.is_held});
  }
  if (input != ActionInput::injected && input != Hold::injected_in_step)
    return apply(rules, player, input, edge[0].change, named_);
  if (!named_.empty()) inject(rules, player, named_[0], edge[0].change);
}

bool ActionView::takes_hold(const Rules& rules, std::size_t player, const Hold& hold,
                            const Rivals& rivals, std::span<const Hold> before, Manner manner) {
  if (!is_moved(hold)) return false;
  bool was_moved = false;
  for (const Hold& old : before) {
    if (old.action != hold.action || !is_moved(old)) continue;
    if (old.is_active && old.modifiers == hold.modifiers) {
      const bool may_lose =
          follows_chords(rules, hold) || (hold.form == Hold::Form::Key && manner == Manner::Plain);
      return (may_lose ? rivals.passage(hold) : rivals.by_context(hold)).is_open();
    }
    was_moved = true;
  }
  if (const Passage passage = rivals.passage(hold); !passage.is_open()) {
    if (manner == Manner::Plain) note(player, hold.action, passage);
    return false;
  }
  if (hold.is_late) is_unsettled_ = true;
  if (!is_button(rules, hold.action)) return !hold.is_late;
  if (manner == Manner::Plain && !was_moved && !hold.is_late) return true;

  // Like a key, a plain button that went down unseen is held afterwards.
  const ActionSettings& settings = rules.settings.of(player, hold.action);
  if (hold.is_active && manner != Manner::Plain && settings.trigger == Trigger::Press &&
      !settings.toggle)
    return true;
  if (!players[player].triggers.has(hold.action, ActionFlag::Engaged))
    note(player, hold.action, {Reason::NeedsFreshPress});
  return false;
}

TAKT_COLD void ActionView::add_motion(const Rules& rules, std::size_t player,
                                      std::span<const Hold> edge) {
  const Rivals rivals(rules, player, edge);
  for (const Hold& hold : edge) {
    if (!is_moved(hold) || hold.is_late) continue;
    if (const Passage passage = rivals.passage(hold); passage.is_open()) {
      players[player].triggers.add_motion(hold.action, hold.value);
    } else {
      note(player, hold.action, passage);
    }
  }
}

TAKT_COLD void ActionView::inject(const Rules& rules, std::size_t player, const Hold& hold,
                                  Change change) {
  if (!is_open_) return injections.push_back({static_cast<std::uint8_t>(player), hold});
  if (change == Change::Motion) return add_motion(rules, player, {&hold, 1});

  Player& own = players[player];
  const auto old = std::find_if(own.holds.begin(), own.holds.end(), [&](const Hold& each) {
    return each.is_injected() && each.action == hold.action;
  });
  const std::size_t count = old == own.holds.end() ? 0 : 1;
  const bool takes = takes_hold(rules, player, hold, Rivals(rules, player, {}),
                                std::span(old, count), manner_of(change));
  if (count > 0) {
    deactivate(own, *old);
    own.holds.erase(old);
  }
  if (takes) {
    own.holds.push_back({hold.value, hold.action, hold.input});
    activate(own, own.holds.back());
  }
  update_changed(rules, player, manner_of(change));
}

void ActionView::activate(Player& player, Hold& hold) {
  TAKT_ASSERT(!hold.is_active);
  hold.is_active = true;
  ++player.triggers.states[hold.action.id].holds;
  changed_.push_back(hold.action);
}

void ActionView::deactivate(Player& player, Hold& hold) {
  if (!std::exchange(hold.is_active, false)) return;
  --player.triggers.states[hold.action.id].holds;
  changed_.push_back(hold.action);
}

void ActionView::update_changed(const Rules& rules, std::size_t player, Manner manner) {
  for (const Action action : changed_) update(rules, player, action, manner);
  changed_.clear();
}

void ActionView::follow_gates(const Rules& rules) {
  is_unsettled_ = true;
  for (std::size_t player = 0; player < players.size(); ++player) {
    const std::span<Hold> holds = players[player].holds;
    for (std::size_t first = 0; first < holds.size();) {
      const std::span<Hold> edge = holds_at(holds, first);
      first += edge.size();
      const Rivals rivals(rules, player, edge);
      for (Hold& hold : edge) {
        if (!(follows_chords(rules, hold) ? rivals.passage(hold) : rivals.by_context(hold))
                 .is_open())
          deactivate(players[player], hold);
      }
    }
    remove_holds(rules, player,
                 [](const Hold& hold) { return hold.is_injected() && !hold.is_active; });
    // A toggle outlasts a menu or a block, but not its own context.
    end_unheld(rules, player, false,
               [&](Action action) { return !rules.passage(player, action).is_open(); });
    end_unheld(rules, player, true, [&](Action action) {
      return !rules.gates.is_active(player, rules.catalog[action].context);
    });
  }
}

TAKT_COLD void ActionView::let_axes_in(const Rules& rules) {
  is_unsettled_ = false;
  for (std::size_t player = 0; player < players.size(); ++player) {
    const std::span<Hold> holds = players[player].holds;
    for (std::size_t first = 0; first < holds.size();) {
      const std::span<Hold> edge = holds_at(holds, first);
      first += edge.size();
      const Rivals rivals(rules, player, edge);
      for (Hold& hold : edge) {
        if (!hold.is_active && takes_hold(rules, player, hold, rivals, {}, Manner::Quiet))
          activate(players[player], hold);
      }
    }
    update_changed(rules, player, Manner::Quiet);
  }
}

void ActionView::point(const Rules& rules, std::size_t player, const command::Point& command) {
  const Action action = rules.catalog.find(command.action);
  if (rules.catalog[action].kind == ActionKind::Pointer)
    players[player].triggers.states[action.id].value = command.place + Vec2{};  // never -0
}

void ActionView::cut_off(const Rules& rules, std::size_t player, const command::CutOff& command) {
  const auto is_meant = [&](Action action) {
    const ActionDefinition& definition = rules.catalog[action];
    if (command.action) return definition.key == command.action;
    return !command.context || rules.catalog.contexts()[definition.context].key == command.context;
  };
  // What steps have injected is the game's doing, and not the player's.
  remove_holds(rules, player, [&](const Hold& hold) {
    return hold.input != Hold::injected_in_step && is_meant(hold.action);
  });
  end_unheld(rules, player, !command.context || command.action, is_meant);
}

void ActionView::follow_settings(const Rules& rules, Action action) {
  for (std::size_t player = 0; player < players.size(); ++player) {
    Triggers& triggers = players[player].triggers;
    if (triggers.states[action.id].holds > 0) update(rules, player, action, Manner::Quiet);
    if (triggers.flags[action.id] == 0) continue;
    triggers.watch(action);
    const bool is_toggled_on =
        triggers.has(action, ActionFlag::Announced) && !triggers.has(action, ActionFlag::Engaged);
    if (is_toggled_on && !rules.settings.of(player, action).toggle)
      triggers.cut_off(scope(rules, player), action, true);
  }
}

}  // namespace takt::detail
