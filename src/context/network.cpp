// The part of `Engine` that keeps one machine's own affairs out of a network game's steps.

#include <algorithm>

#include "context/engine.hpp"

namespace takt::detail {

void Engine::join_network(Network& joined, ControlSink& outbox, std::size_t players,
                          std::size_t local) {
  // What is this machine's own leaves the state, and comes back by the ways of a network game.
  Actions& all = actions.first;
  PlayerActions& own = all.player(static_cast<int>(local));
  std::vector<ActionSettings> chosen;
  for (const Action action : all.all()) chosen.push_back(own.settings(action));
  const double timing_scale = own.timing_scale();
  local_blocks_ = step_view.blocks();

  feed_.drop();
  submit({.kind = Control::Kind::JoinNetwork,
          .id = local,
          .player = static_cast<std::uint8_t>(players - 1)});
  network = &joined;
  outbox_ = &outbox;
  network_joined_in_ = driver.frames();
  driver.set_pace(1);
  actions.connect(&outbox);
  for (const Action action : all.all()) own.override_settings(action, chosen[action.id - 1U]);
  own.set_timing_scale(timing_scale);
}

void Engine::leave_network() {
  using enum Control::Kind;
  const ActionSetup setup = actions.setup;
  network = nullptr;
  outbox_ = nullptr;
  driver.set_pace(std::nullopt);
  actions.connect(nullptr);
  devices_differ_ = true;
  submit({.kind = LeaveNetwork});

  // What was this machine's own becomes the game's, by controls, so that a recording has it too.
  for (int blocks = std::exchange(local_blocks_, 0); blocks > 0; --blocks) input.block();
  for (std::size_t index = 0; index < setup.players.size(); ++index) {
    const PlayerSetup& own = setup.players[index];
    PlayerActions& player = actions.player(static_cast<int>(index));
    for (const ContextDefinition& each : setup.contexts) player.pop(each.name);
    for (const std::size_t each : own.local_stack) player.push(setup.contexts[each].name);
    if (own.devices) player.assign(*own.devices);
    for (const Action action : actions.first.all()) {
      if (const auto& bindings = own.actions[action.id].defaults)
        player.set_default_bindings(action, *bindings);
      player.override_bindings(action, setup.bindings(index, action));
    }
  }
}

void Engine::append_cut_offs(std::size_t player, std::vector<Control>& controls) const {
  for (std::size_t action = 1; action < actions.setup.actions.size(); ++action) {
    for (const Control::Kind kind : {Control::Kind::RemoteCancel, Control::Kind::RemoteEnd})
      controls.push_back({.kind = kind, .id = action, .player = static_cast<std::uint8_t>(player)});
  }
}

// Whatever the devices did before, steps start from none, and so from the same on every machine.
bool Engine::apply_to_network(const Control& control) {
  if (control.player >= max_players || control.id > control.player) return false;
  if (control.kind == Control::Kind::JoinNetwork) {
    step_view = {};
    step_view.open(clock.steps_clock);
    actions.begin_network_game(control.player + 1U, static_cast<std::size_t>(control.id));
  } else {
    std::vector<Control> cut_offs;
    for (std::size_t player = 0; player < actions.setup.players.size(); ++player)
      append_cut_offs(player, cut_offs);
    for (const Control& each : cut_offs) actions.apply(each, Reach::Step);
    actions.setup.is_networked = false;
    actions.note_change(false);
  }
  is_rerun ? show_input() : update_frame_view();
  return true;
}

std::optional<bool> Engine::submit_in_network(const Control& control) {
  using enum Control::Kind;
  const auto refuse = [&](const char* reason) {
    log.refuse("a control between the steps of a network game", reason);
    return false;
  };
  const ActionSetup& setup = actions.setup;
  const bool is_setup = driver.frames() == network_joined_in_;
  if (control.player >= setup.players.size()) return refuse("there is no such player");
  switch (control.kind) {
    case Block:
    case Unblock:
      if (control.kind == Unblock && local_blocks_ == 0) return refuse("input is not blocked");
      local_blocks_ += control.kind == Block ? 1 : -1;
      update_frame_view();
      return true;
    case OverrideSetting:
    case SetTimingScale:
    case Inject:
      if (control.player != setup.device_player)
        return refuse("it is for another machine's player");
      if (control.kind == Inject) return actions.apply(control, Reach::Frame);
      return actions.choose(control) && outbox_->submit(control);
    case PushContext:
    case PopContext: {
      const auto which = setup.find_context(control.text);
      if (is_setup && which && !setup.contexts[*which].settings.ui) return std::nullopt;
      // One that steps have would go on consuming there, so they must lose it too.
      const std::vector<std::size_t>& shared = setup.players[control.player].stack;
      if (control.kind == PopContext && control.player == setup.device_player &&
          std::find(shared.begin(), shared.end(), which) != shared.end()) {
        outbox_->submit(control);
      }
      return actions.apply(control, Reach::Frame);
    }
    case SetBindings:
    case OverrideBindings:
    case ResetBindings:
    case AssignDevices:
      return actions.apply(control, Reach::Frame);
    default:
      if (is_setup) return std::nullopt;
      return refuse("it would change the game on this machine alone; call it in a step");
  }
}

}  // namespace takt::detail
