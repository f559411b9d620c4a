// The part of `Core` that takes the game's calls to the right half, and points its queries there.

#include <algorithm>

#include "context/menu_blocks.hpp"
#include "context/mod_side.hpp"
#include "takt/detail/inlining.hpp"

namespace takt::detail {

bool Core::refuses_calls() const {
  if (in_step || is_setting_up || calls() != InputSource::Calls::Refused) return false;
  log.refuse("a call between the steps of a network game",
             "it would change the game on this machine alone; call it in a step");
  return true;
}

bool Core::call(const Command& command) {
  using namespace command;  // NOLINT(google-build-using-namespace)
  if (in_step) {
    simulation.apply(command);
  } else if (calls() == InputSource::Calls::Ignored) {
    // The game's setup must find its contexts and its local clocks as it has left them.
    const bool is_of_local_clock =
        is_one_of<SetClockScale, PauseClock, HitStopClock, SetClockParent>(command);
    const bool is_setup = is_of_local_clock ? simulation.clock.steps() == 0
                                            : is_setting_up && !is_about_time(command);
    if (!is_setup) return false;
    simulation.preview(command);
  } else {
    if (refuses_calls()) return false;
    if (waiting_calls.size() >= max_commands && !is_one_of<EndEffect, SetBlocked>(command)) {
      log.refuse("a call", "max_commands are waiting for a step");
      return false;
    }
    simulation.preview(command);
    waiting_calls.add(command);
    // Presses that the frame has seen came before this call, and steps must agree.
    if (calls() == InputSource::Calls::Carried && !is_about_time(command))
      frontend.input.steps.add(command);
  }
  if (!is_about_time(command) || is_one_of<SetStepRate>(command)) follow_simulation();
  return true;
}

void Core::share_contexts() {
  follow_simulation();
  const Menus& menus = frontend.input.menus();
  for (std::size_t person = 0; person < menus.gates.player_count(); ++person) {
    const std::uint8_t player = frontend.input.seats().player_of(person);
    for (ContextId id = 0; id < catalog->contexts().size(); ++id) {
      if (menus.is_popped_here(person, id) && !menus.is_ui(id))
        call(command::PopContext{player, catalog->contexts()[id].key});
    }
    const std::vector<ContextId> stack = menus.gates.player(person).stack;
    for (const ContextId id : stack) {
      if (menus.is_menu(person, id) && !menus.is_ui(id))
        call(command::PushContext{player, catalog->contexts()[id].key});
    }
  }
}

void Core::set_menu_blocks(int count) {
  frontend.input.set_blocks(count);
  frontend.mark_events();
  show();
}

void add_menu_block(Context& context) {
  Core& core = Core::of(context);
  core.set_menu_blocks(core.frontend.input.menus().blocks() + 1);
}

void lift_menu_block(Context& context) {
  Core& core = Core::of(context);
  core.set_menu_blocks(std::max(core.frontend.input.menus().blocks() - 1, 0));
}

bool is_hearing_events(const Context& context) { return Core::of(context).frontend.is_hearing(); }

TAKT_COLD void Core::follow_simulation() {
  frontend.follow_step_rate();
  if (mods) mods->clock.take_grids(simulation.clock);
  simulation.input.fit();
  frontend.input.fit();
  frontend_is_behind = !reaches_frontend();
  if (!frontend_is_behind) frontend.input.follow(simulation.input);
  frontend.follow_game_block(simulation.input.gates().blocks() > 0);
  show();
}

void Core::show() {
  show(actions);
  for (const auto& other : other_players_) show(*other);

  if (!in_step) return input.show(frame_keys_, frame_keys_, frontend.is_blocked());
  const ShownInput& step = unseen_events_.empty() ? step_keys_ : step_keys_with_unseen_;
  const bool shows_aside = step_kind == StepKind::Live && frontend.input.aside.has_keys();
  input.show(step, shows_aside ? aside_keys_ : step, simulation.input.keys.is_blocked());
}

void Core::show(PlayerActions& player) {
  const PlayerInput& people = frontend.input;
  const auto flags_of = [](const ActionView& view, std::size_t index) {
    return index < view.players.size()
               ? std::span<const std::uint16_t>(view.players[index].triggers.flags)
               : std::span<const std::uint16_t>();
  };
  const auto index = static_cast<std::size_t>(player.index());
  player.flags_ = in_step ? flags_of(simulation.input.actions, index)
                          : flags_of(people.actions, people.seats().person_called(index));
  player.ui_flags_ = player.flags_.data();
  if (!in_step || step_kind != StepKind::Live || !people.menus().has_ui()) return;
  const auto ui_flags = flags_of(people.aside.actions, people.seats().person_of(index));
  if (player.flags_.empty()) player.flags_ = ui_flags;
  if (!ui_flags.empty()) player.ui_flags_ = ui_flags.data();
}

PlayerActions& Core::player(int index) {
  const auto wanted = static_cast<std::size_t>(std::clamp(index, 0, max_players - 1));
  while (other_players_.size() < wanted) {
    const int next = static_cast<int>(other_players_.size()) + 1;
    show(*other_players_.emplace_back(std::make_unique<PlayerActions>(*this, next)));
  }
  return wanted == 0 ? actions : *other_players_[wanted - 1];
}

}  // namespace takt::detail
