// The calls of `PlayerActions` that go to one half or the other: the stack of contexts, and
// `inject`.

#include <algorithm>
#include <cmath>

#include "context/player_access.hpp"

namespace takt {
namespace {

using detail::ContextId;
using detail::Menus;
using detail::PlayerAccess;

// Logs a name that is not there. Otherwise the frontend is ready for a change of the player's
// stack.
std::optional<ContextId> find_for(const char* call, const PlayerAccess& player,
                                  std::string_view name) {
  const auto context = player.catalog.find_context(name);
  if (!context) player.core.log.refuse(call, player.catalog.unknown_context(name));
  if (player.core.frontend_is_behind) player.core.follow_simulation();
  player.people.fit(player.acting_person() + 1);
  player.core.show();
  return context;
}

// A UI context is no part of the simulation, so it need not wait.
bool must_wait(const PlayerAccess& player, std::optional<ContextId> context = std::nullopt) {
  return player.core.in_mods_callback && player.core.holds_mods_calls() &&
         !(context && player.is_ui(*context));
}

// Gives whether the context is a UI one that a predicted step pushes or pops, which then waits.
bool waits_for_confirmation(const PlayerAccess& player, ContextId context, bool pushes) {
  return player.is_ui(context) && player.core.waits_for_confirmation([&] {
    return [&people = player.people, person = player.acting_person(), context, pushes] {
      people.change_menus([&](Menus& menus) {
        pushes ? menus.push(person, context, true) : menus.pop(person, context);
      });
    };
  });
}

bool is_on_top(const detail::Gates& gates, std::size_t player, ContextId context) {
  const std::vector<ContextId>& stack = gates.player(player).stack;
  return !stack.empty() && stack.back() == context;
}

}  // namespace

void PlayerActions::push(std::string_view context) {
  const PlayerAccess player(core_, index_);
  const auto id = find_for("push", player, context);
  if (id && core_.network_game && core_.in_step && player.is_ui(*id))
    core_.step_effects.menus.emplace(player.acting_person(), *id);
  if (!id || waits_for_confirmation(player, *id, true)) return;
  if (must_wait(player, id))
    return core_.call_after_step([this, name = std::string(context)] { push(name); });
  const bool is_shared = core_.shares_contexts() && !player.is_ui(*id);
  if (is_shared && !is_on_top(player.simulated.gates(), player.player(), *id) &&
      !core_.call(command::PushContext{player.player(), player.catalog.contexts()[*id].key}))
    return;
  // The frontend has followed a step's push already.
  const std::size_t person =
      is_shared ? player.people.seats().person_of(player.player()) : player.acting_person();
  if (core_.reaches_frontend() && !(is_shared && core_.in_step) &&
      !is_on_top(player.people.menus().gates, person, *id))
    player.people.change_menus([&](Menus& menus) { menus.push(person, *id, !is_shared); });
}

void PlayerActions::pop(std::string_view context) {
  const PlayerAccess player(core_, index_);
  const auto id = find_for("pop", player, context);
  if (id && !core_.in_step) core_.step_effects.menus.erase({player.acting_person(), *id});
  if (!id || waits_for_confirmation(player, *id, false)) return;
  if (must_wait(player, id))
    return core_.call_after_step([this, name = std::string(context)] { pop(name); });
  const command::PopContext pop{player.player(), player.catalog.contexts()[*id].key};
  const bool is_simulated = player.simulated.gates().is_active(pop.player, *id);
  if (is_simulated && core_.shares_contexts() && !core_.call(pop)) return;

  const std::size_t person = is_simulated && core_.shares_contexts()
                                 ? player.people.seats().person_of(pop.player)
                                 : player.acting_person();
  if (!core_.reaches_frontend() || (core_.in_step && !player.is_ui(*id)) ||
      !player.people.menus().gates.is_active(person, *id))
    return;
  player.people.change_menus([&](Menus& menus) { menus.pop(person, *id); });
  // A dialogue that a step of a network game has pushed would go on consuming there, for good.
  if (is_simulated && !core_.shares_contexts() && *id != 0) player.people.steps.add(pop);
}

bool PlayerActions::is_active(std::string_view context) const {
  const PlayerAccess player(core_, index_);
  const auto id = player.catalog.find_context(context);
  if (!id) return false;
  const Menus& menus = player.people.menus();
  const std::size_t person = player.acting_person();
  const bool asks_simulation =
      core_.in_step || (core_.frontend_is_behind && !menus.is_menu(person, *id));
  if (asks_simulation && !player.is_ui(*id))
    return player.simulated.gates().is_active(player.player(), *id);
  return menus.gates.is_active(person, *id);
}

void PlayerActions::set_mirrored(bool mirrored) {
  const PlayerAccess player(core_, index_);
  if (must_wait(player)) return core_.call_after_step([this, mirrored] { set_mirrored(mirrored); });
  if (mirrored != player.simulated.gates().player(player.player()).is_mirrored)
    core_.call(command::SetMirrored{player.player(), mirrored});
}

void PlayerActions::inject(Action action, Vec2 value) {
  const PlayerAccess player(core_, index_);
  if (!player.catalog.known(action)) return core_.log.refuse("inject", "there is no such action");
  if (!std::isfinite(value.x) || !std::isfinite(value.y))
    return core_.log.refuse("inject", "the value must be finite");
  const bool is_stick = player.catalog[action].kind == ActionKind::Stick;
  const bool is_pointer = player.catalog[action].kind == ActionKind::Pointer;
  if (!is_pointer)
    value =
        Vec2{std::clamp(value.x, -1.0F, 1.0F), is_stick ? std::clamp(value.y, -1.0F, 1.0F) : 0} +
        Vec2{};  // never -0

  if (must_wait(player))
    return core_.call_after_step([this, action, value] { inject(action, value); });
  if (core_.in_step && is_pointer) {
    core_.call(command::Point{player.player(), player.catalog[action].key, value});
  } else if (core_.in_step) {
    player.simulated.inject(player.index, action, value);
    if (core_.reaches_frontend()) player.people.show_injected(player.index, action, value);
  } else if (player.people.bindings().is_elsewhere(player.person())) {
    core_.log.refuse("inject", "it is for another machine's player; call it in a step");
  } else {
    if (core_.frontend_is_behind) core_.follow_simulation();
    player.people.inject(player.person(), action, value);
  }
  core_.show();
}

}  // namespace takt
