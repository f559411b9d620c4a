// The part of `Engine` that keeps one machine's own affairs out of a network game's steps.

#include <algorithm>

#include "context/engine.hpp"

namespace takt::detail {

void Engine::join_network(Network& joined, ControlSink& outbox, std::size_t players,
                          std::size_t local) {
  // Settings that a player has chosen reach every machine, this one too, with their input.
  Actions& all = actions.first;
  PlayerActions& own = all.player(static_cast<int>(local));
  std::vector<ActionSettings> chosen;
  for (const Action action : all.all()) chosen.push_back(own.settings(action));
  const double timing_scale = own.timing_scale();
  for (std::uint8_t player = 0; player < players; ++player) {
    submit({.kind = Control::Kind::SetTimingScale, .value = 1, .player = player});
    for (const Action action : all.all())
      all.player(player).override_settings(action, all.default_settings(action));
  }

  network = &joined;
  outbox_ = &outbox;
  network_joined_in_ = driver.frames();
  driver.set_pace(1);
  actions.join_network(local, outbox);
  for (const Action action : all.all()) own.override_settings(action, chosen[action.id - 1U]);
  own.set_timing_scale(timing_scale);
}

void Engine::leave_network() {
  const std::size_t local = actions.setup.device_player;
  const std::vector<std::size_t> stack = actions.setup.players[local].local_stack;
  network = nullptr;
  driver.set_pace(std::nullopt);
  actions.leave_network();
  devices_differ_ = true;

  // What was this machine's own becomes the game's.
  std::vector<Control> controls;
  for (std::size_t player = 0; player < actions.setup.players.size(); ++player)
    append_cut_offs(player, controls);
  for (; local_blocks_ > 0; --local_blocks_) controls.push_back({.kind = Control::Kind::Block});
  for (const Control& control : controls) submit(control);
  PlayerActions& own = actions.player(static_cast<int>(local));
  for (const ContextDefinition& each : actions.setup.contexts) own.pop(each.name);
  for (const std::size_t index : stack) own.push(actions.setup.contexts[index].name);
}

void Engine::append_cut_offs(std::size_t player, std::vector<Control>& controls) const {
  for (std::size_t action = 1; action < actions.setup.actions.size(); ++action) {
    for (const Control::Kind kind : {Control::Kind::RemoteCancel, Control::Kind::RemoteEnd})
      controls.push_back({.kind = kind, .id = action, .player = static_cast<std::uint8_t>(player)});
  }
}

std::optional<bool> Engine::submit_in_network(const Control& control) {
  using enum Control::Kind;
  const auto refuse = [&](const char* reason) {
    log.refuse("a control between the steps of a network game", reason);
    return false;
  };
  const bool is_own = control.player == actions.setup.device_player;
  const bool is_setup = driver.frames() == network_joined_in_;
  switch (control.kind) {
    case Block:
    case Unblock:
      if (control.kind == Unblock && local_blocks_ == 0) return refuse("input is not blocked");
      local_blocks_ += control.kind == Block ? 1 : -1;
      update_frame_view();
      return true;
    case OverrideSetting:
    case SetTimingScale:
      return is_own ? outbox_->submit(control) : refuse("it is for another machine's player");
    case Inject:
      return is_own ? actions.apply(control, Reach::Frame)
                    : refuse("it is for another machine's player");
    case SetBindings:
    case OverrideBindings:
    case ResetBindings:
    case AssignDevices:
    case PushContext:
    case PopContext:
      if (is_setup && (control.kind == PushContext || control.kind == PopContext)) break;
      if (control.player >= actions.setup.players.size()) return refuse("there is no such player");
      return actions.apply(control, Reach::Frame);
    default:
      if (!is_setup)
        return refuse("it would change the game on this machine alone; call it in a step");
  }
  return std::nullopt;
}

}  // namespace takt::detail
