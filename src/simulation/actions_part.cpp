// The part "takt.actions": each player's contexts, holds and triggers.

#include <algorithm>
#include <cmath>

#include "simulation/own_parts.hpp"

namespace takt::detail {
namespace {

using Flag = ActionFlag;
constexpr std::array<std::uint16_t, 5> lasting_flags{Flag::Engaged, Flag::Armed, Flag::Announced,
                                                     Flag::Buffered, Flag::Held};

// An action that is not on may still be under its threshold, or between two taps.
bool is_idle(const Triggers& triggers, Action action) {
  const Triggers::State& state = triggers.states[action.id];
  return !triggers.has(action, Flag::Held | Flag::Engaged | Flag::Announced | Flag::Buffered) &&
         state.next_edges == 0 && state.value == Vec2{} && state.taps == 0;
}

// Without the times that nothing will read again, which a game that was loaded does not have.
Triggers::State lasting_state(const Triggers& triggers, Action action) {
  Triggers::State state = triggers.states[action.id];
  if (!triggers.has(action, Flag::Engaged) && state.taps == 0) state.engaged_at = {};
  if (!triggers.has(action, Flag::Held)) state.pressed_at = {};
  if (!triggers.has(action, Flag::Buffered)) state.buffered_at = {};
  return state;
}

void transfer_hold(Archive& archive, ActionName& name, Hold& hold) {
  archive(name.hash, hold.value, hold.input, hold.modifiers, hold.form, hold.is_active);
  archive.require(std::abs(hold.value.x) <= 1 && std::abs(hold.value.y) <= 1,
                  "a value is not valid");
}

void write_hold(Archive& archive, const Catalog& catalog, Hold hold) {
  ActionName name = catalog[hold.action].key;
  transfer_hold(archive, name, hold);
}

Hold read_hold(Archive& archive, const Catalog& catalog) {
  ActionName name;
  Hold hold;
  transfer_hold(archive, name, hold);
  hold.action = catalog.find(name);
  return hold;
}

// Calls `write(archive, item)` for each that `is_kept`. Their order depends on that of the game's
// definitions, so the hash takes their sum.
template <class IsKept, class Write>
void write_unordered(Archive& archive, std::size_t size, IsKept is_kept, Write write) {
  std::uint64_t count_or_sum = 0;
  for (std::size_t i = 0; i < size; ++i) {
    if (!is_kept(i)) continue;
    count_or_sum += archive.is_hashing() ? hash_by([&](Archive& one) { write(one, i); }) : 1;
  }
  archive(count_or_sum);
  for (std::size_t i = 0; i < size && !archive.is_hashing(); ++i) {
    if (is_kept(i)) write(archive, i);
  }
}

void write_player(Archive& archive, const SimulatedInput& input, std::size_t index) {
  static const ActionView::Player fresh;
  const Catalog& catalog = *input.catalog;
  const Gates::Player& gates = input.gates().player(index);
  const auto& player = index < input.actions.players.size() ? input.actions.players[index] : fresh;
  const Triggers& triggers = player.triggers;

  archive.count(gates.stack.size());
  for (const ContextId context : gates.stack) {
    ContextName name = catalog.contexts()[context].key;
    archive(name.hash);
  }
  bool is_mirrored = gates.is_mirrored;
  Device last_device = player.last_device;
  archive(is_mirrored, last_device);

  const auto is_kept = [&](std::size_t id) {
    return !is_idle(triggers, {static_cast<std::uint16_t>(id)});
  };
  write_unordered(archive, triggers.flags.size(), is_kept, [&](Archive& to, std::size_t id) {
    const Action action{static_cast<std::uint16_t>(id)};
    ActionName name = catalog[action].key;
    Triggers::State state = lasting_state(triggers, action);
    std::uint16_t flags = triggers.flags[id];
    to(name.hash);
    transfer_action(to, state, flags);
  });
  write_unordered(
      archive, triggers.progress.size(), [](std::size_t /*each*/) { return true; },
      [&](Archive& to, std::size_t i) {
        Triggers::SequenceProgress progress = triggers.progress[i];
        ActionName name = catalog[progress.sequence].key;
        to(name.hash, progress.step, progress.reached_at);
      });
  archive.count(player.holds.size());
  for (const Hold& hold : player.holds) write_hold(archive, catalog, hold);
}

void read_player(Archive& archive, SimulatedInput& input, std::size_t index) {
  const Catalog& catalog = *input.catalog;
  ActionView::Player& player = input.actions.players[index];
  std::vector<ContextName> stack(archive.count(0));
  for (ContextName& name : stack) archive(name.hash);
  load_stack(input, index, stack);
  bool is_mirrored = false;
  archive(is_mirrored, player.last_device);
  input.loaded_gates().set_mirrored(index, is_mirrored);
  archive.require(player.last_device <= Device::Touch, "a device is not valid");

  // What is of an action that is gone goes to action 0, which `end_load` clears.
  const auto read_action = [&] {
    ActionName name;
    archive(name.hash);
    return catalog.find(name);
  };
  for (std::size_t rest = archive.count(0); rest > 0 && !archive.error(); --rest) {
    const Action action = read_action();
    transfer_action(archive, player.triggers.states[action.id], player.triggers.flags[action.id]);
  }
  for (std::size_t rest = archive.count(0); rest > 0 && !archive.error(); --rest) {
    Triggers::SequenceProgress& progress = player.triggers.progress.emplace_back();
    progress.sequence = read_action();
    archive(progress.step, progress.reached_at);
    archive.require(progress.reached_at <= ClockState::end, "a sequence is not valid");
  }
  for (std::size_t rest = archive.count(0); rest > 0 && !archive.error(); --rest)
    player.holds.push_back(read_hold(archive, catalog));
}

// A player counts once a step has changed something of theirs, and not for having been named.
std::size_t players_in_use(const SimulatedInput& input) {
  const auto hash_of_player = [&](std::size_t index) {
    return hash_by([&](Archive& archive) { write_player(archive, input, index); });
  };
  std::size_t count = std::max(input.gates().player_count(), input.actions.players.size());
  if (count == 1) return 1;
  const std::uint64_t fresh = hash_of_player(max_players);
  while (count > 1 && hash_of_player(count - 1) == fresh) --count;
  return count;
}

}  // namespace

void transfer_action(Archive& archive, Triggers::State& state, std::uint16_t& flags) {
  archive(state.value);
  for (const std::uint16_t flag : lasting_flags) {
    bool is_set = (flags & flag) != 0;
    archive(is_set);
    if (is_set) flags |= flag;
  }
  archive(state.next_edges, state.taps, state.direction, state.engaged_at, state.pressed_at,
          state.buffered_at);
  archive.require(
      std::max({state.pressed_at, state.engaged_at, state.buffered_at}) <= ClockState::end &&
          (state.next_edges & ~(Flag::Released | Flag::Cancelled)) == 0,
      "an action is not valid");
}

void load_stack(SimulatedInput& input, std::size_t player, std::span<const ContextName> names) {
  Gates& gates = input.loaded_gates();
  gates.pop(player, 0);
  for (const ContextName name : names.first(std::min(names.size(), max_action_contexts))) {
    const auto context = input.catalog->find_context(name);
    if (context && !gates.settings(*context).ui) gates.push(player, *context);
  }
}

void write_actions(Archive& archive, const SimulatedInput& input) {
  int blocks = input.gates().blocks();
  archive(blocks);
  const std::size_t players = archive.count(
      archive.is_hashing() ? players_in_use(input)
                           : std::max(input.gates().player_count(), input.actions.players.size()));
  for (std::size_t player = 0; player < players; ++player) write_player(archive, input, player);
  archive.count(input.actions.injections.size());
  for (ActionView::Injection each : input.actions.injections) {
    archive(each.player);
    write_hold(archive, *input.catalog, each.hold);
  }
}

void read_actions(Archive& archive, SimulatedInput& input) {
  input.begin_load();
  int blocks = 0;
  archive(blocks);
  const std::size_t players = archive.count(0);
  if (!archive.require(blocks >= 0 && blocks <= 1 << 30 && players <= max_players,
                       "the players are not valid"))
    return;
  input.fit(players);
  input.loaded_gates().set_blocks(blocks);
  for (std::size_t player = 0; player < players; ++player) read_player(archive, input, player);
  for (std::size_t rest = archive.count(0); rest > 0 && !archive.error(); --rest) {
    ActionView::Injection& injection = input.actions.injections.emplace_back();
    archive(injection.player);
    injection.hold = read_hold(archive, *input.catalog);
    injection.hold.input = Hold::injected_in_step;
    archive.require(injection.player < players, "the players are not valid");
  }
  if (!archive.error()) input.end_load();
}

}  // namespace takt::detail
