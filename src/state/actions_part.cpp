// Actions and contexts go by name, so a later version of the game may add, drop and reorder them.

#include <algorithm>
#include <cmath>

#include "state/own_parts.hpp"

namespace takt::detail {
namespace {

// What the numbers in the bytes mean in this context. 0 is an action that is gone.
struct Names {
  Names(Archive& archive, ActionSetup& setup) {
    const std::size_t count = archive.count(setup.actions.size());
    if (!archive.require(count <= max_actions + 1, "there are more than max_actions actions"))
      return;
    for (std::size_t id = 1; id < count && !archive.is_hashing(); ++id) {
      if (!archive.is_loading()) {
        archive(setup.contexts[setup.actions[id].context].name, setup.actions[id].name);
        continue;
      }
      std::string context;
      std::string name;
      archive(context, name);
      loaded.push_back(setup.find(context.append(".").append(name)));
    }
    size = count;
  }

  [[nodiscard]] Action at(const Archive& archive, std::size_t id) const {
    if (!archive.is_loading()) return {static_cast<std::uint16_t>(id)};
    return id > 0 && id <= loaded.size() ? loaded[id - 1] : Action{};
  }
  void transfer(Archive& archive, Action& action) const {
    archive(action.id);
    action = at(archive, action.id);
  }

  std::vector<Action> loaded;
  std::size_t size = 0;
};

void transfer_source(Archive& archive, Source& source) {
  unsigned index = source.is_button() ? source.button().index()
                                      : Button::count + static_cast<unsigned>(source.analog());
  archive(index);
  if (!archive.require(index < Button::count + analog_count, "an input is not valid")) return;
  source = index < Button::count ? Source(Button::from_index(index))
                                 : Source(static_cast<Analog>(index - Button::count));
}

void transfer_route(Archive& archive, const Names& names, Route& route) {
  archive(route.player, route.direction);
  names.transfer(archive, route.action);
  transfer_source(archive, route.chord.source);
  const std::size_t count = archive.count(route.chord.modifiers().size());
  for (std::size_t i = 0; i < count; ++i) {
    Source modifier = archive.is_loading() ? Source() : route.chord.modifiers()[i];
    transfer_source(archive, modifier);
    route.chord.add_modifier(modifier);
  }
  archive.require(std::abs(route.direction.x) <= 1 && std::abs(route.direction.y) <= 1,
                  "a value is not valid");
}

void transfer_stack(Archive& archive, ActionSetup& setup, std::size_t player, bool with_ui) {
  std::vector<std::size_t>& stack = setup.players[player].stack;
  const auto is_kept = [&](std::size_t context) {
    return with_ui || !setup.contexts[context].settings.ui;
  };
  const std::size_t count =
      archive.count(static_cast<std::size_t>(std::count_if(stack.begin(), stack.end(), is_kept)));
  if (!archive.is_loading()) {
    for (const std::size_t context : stack)
      is_kept(context) ? archive(setup.contexts[context].name) : void();
    return;
  }
  // The UI that is open now stays open, above its equals.
  std::erase_if(stack, is_kept);
  std::vector<std::size_t> loaded;
  for (std::size_t i = 0; i < count; ++i) {
    std::string name;
    archive(name);
    const auto context = setup.find_context(name);
    if (context && is_kept(*context) &&
        std::find(loaded.begin(), loaded.end(), *context) == loaded.end())
      loaded.push_back(*context);
  }
  stack.insert(stack.begin(), loaded.begin(), loaded.end());
  setup.sort_stacks();
}

}  // namespace

template <class ActionNames>
void Triggers::serialize(Archive& archive, const ActionNames& names) {
  using Flag = ActionFlag;
  constexpr std::array<std::uint16_t, 5> lasting{Flag::Engaged, Flag::Armed, Flag::Announced,
                                                 Flag::Buffered, Flag::Held};
  const auto transfer_state = [&](Archive& to, State& state, std::uint16_t& flags) {
    to(state.value);
    for (const std::uint16_t flag : lasting) {
      bool is_set = (flags & flag) != 0;
      to(is_set);
      if (is_set) flags |= flag;
    }
    to(state.next_edges, state.taps, state.direction, state.engaged_at, state.pressed_at,
       state.buffered_at);
  };
  // The hash leaves out idle actions. What they remember follows from what it had before.
  if (archive.is_hashing()) {
    std::uint64_t sum = 0;
    for (Action action : prune_to_live()) {
      if (!has(action, Flag::Held | Flag::Engaged | Flag::Announced | Flag::Buffered) &&
          states[action.id].next_edges == 0)
        continue;
      Archive one = Archive::hashing();
      one(action.id);
      transfer_state(one, states[action.id], flags_[action.id]);
      sum += mixed(0, one.hash());
    }
    archive(sum);
  }

  for (std::size_t id = 1; id < names.size && !archive.is_hashing(); ++id) {
    const Action action = names.at(archive, id);
    State gone;
    State& state = action ? states[action.id] : gone;
    std::uint16_t flags_of_gone = 0;
    transfer_state(archive, state, action ? flags_[action.id] : flags_of_gone);
    archive.require(state.pressed_at <= ClockState::end && state.engaged_at <= ClockState::end &&
                        state.buffered_at <= ClockState::end &&
                        (state.next_edges & ~(Flag::Released | Flag::Cancelled)) == 0,
                    "an action is not valid");
    if (archive.is_loading() && action) watch(action);
  }
  progress_.resize(archive.count(progress_.size()));
  for (SequenceProgress& each : progress_) {
    names.transfer(archive, each.sequence);
    archive(each.step, each.reached_at);
    archive.require(each.reached_at <= ClockState::end, "a sequence is not valid");
  }
}

void ActionView::serialize(Archive& archive, ActionSetup& setup, const InputView& input) {
  const bool with_ui = archive.is_hashing();
  const Names names(archive, setup);
  const std::size_t count = archive.count(setup.players.size());
  if (!archive.require(count >= 1 && count <= max_players, "the players are not valid")) return;
  if (archive.is_loading()) {
    *this = {};
    axes_ = input.axes;
    setup.add_players(count);
    for (std::size_t player = 0; player < setup.players.size(); ++player)
      players[player].triggers.resize(setup.actions.size());
  }
  for (std::size_t player = 0; player < count; ++player) {
    transfer_stack(archive, setup, player, with_ui);
    archive(setup.players[player].mirrored, players[player].last_device, players[player].last_pad);
    archive.require(
        players[player].last_device <= Device::Pad && players[player].last_pad < max_pads,
        "a device is not valid");
    players[player].triggers.serialize(archive, names);
  }

  holds_.resize(archive.count(holds_.size()));
  for (Hold& hold : holds_) {
    transfer_route(archive, names, hold.route);
    Physical& physical = hold.physical;
    unsigned button = physical.button.index();
    archive(button, physical.label, physical.channel, physical.device, physical.pad);
    physical.button = Button::from_index(button);
    archive.require(physical.pad < max_pads && physical.channel <= Channel::RightTrigger,
                    "an input is not valid");
    if (archive.is_loading() && hold.route.action && hold.route.player < setup.players.size())
      ++action_state(hold.route).holds;
  }
  injections_.resize(archive.count(injections_.size()));
  for (Route& route : injections_) transfer_route(archive, names, route);
  // What blocking or a UI has kept from axes can pass once those are left out.
  const auto is_ui = [&](std::size_t context) { return setup.contexts[context].settings.ui; };
  bool unsettled = unsettled_ || (!with_ui && input.is_blocked());
  for (const PlayerSetup& player : setup.players) {
    unsettled =
        unsettled || (!with_ui && std::any_of(player.stack.begin(), player.stack.end(), is_ui));
  }
  archive(wheel_, unsettled);
  if (archive.is_loading()) unsettled_ = unsettled;
  archive.require(std::abs(wheel_.x) < 1 && std::abs(wheel_.y) < 1, "the wheel is not valid");
}

}  // namespace takt::detail
