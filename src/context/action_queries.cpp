// What `PlayerActions` reads of the step or the frame.

#include <algorithm>
#include <utility>

#include "context/player_access.hpp"

namespace takt {
namespace {

using detail::Passage;
using detail::PlayerAccess;
using enum Explanation::Reason;

// Why nothing reaches the action now, or else what came of its last input.
Passage find_cause(const PlayerAccess& player, Action action) {
  const detail::ContextId context = player.definition(action).context;
  const detail::PlayerInput& people = player.people;
  const std::size_t person = player.acting_person();
  if (person >= people.actions.players.size()) return {OtherDevice};
  const detail::Gates& simulated = player.simulated.gates();
  if (player.core.in_step && !player.is_ui(context) && player.index < simulated.player_count() &&
      !simulated.passage(player.index, context).is_open())
    return simulated.passage(player.index, context);
  if (const Passage& own = people.menus().gates.passage(person, context); !own.is_open())
    return own;
  if (people.bindings().in_force(person, action).empty() &&
      player.definition(action).kind < ActionKind::Sequence)
    return {Unbound};

  // Only the frontend knows of an input that never became an edge, or that a menu kept.
  const detail::Triggers::State& in_frame =
      people.actions.players[person].triggers.states[action.id];
  const bool was_kept = in_frame.reason == OtherDevice || in_frame.reason == MissingModifier ||
                        in_frame.reason == UnderThreshold || in_frame.reason == Consumed;
  const detail::Triggers::State& state = was_kept ? in_frame : player.state(action);
  return {state.reason, state.reason_by};
}

}  // namespace

PlayerActions::PlayerActions(detail::Core& core, int index) : core_(core), index_(index) {}

int PlayerActions::press_count(Action action) const {
  return pressed(action) ? PlayerAccess(core_, index_).state(action).presses : 0;
}

Vec2 PlayerActions::vector(Action action) const {
  const PlayerAccess player(core_, index_);
  if (player.definition(action).kind == ActionKind::Button)
    return {held(action) || (pressed(action) && !cancelled(action)) ? 1.0F : 0.0F, 0};
  const detail::Triggers::State& state = player.state(action);
  if (player.definition(action).kind == ActionKind::Pointer) return state.value;
  const ActionSettings& chosen = settings(action);
  const PlayerAccess::Place place = player.place(action);
  const Vec2 value = place.exists() ? place.view.value_of(place.index, player.catalog.known(action),
                                                          chosen.opposite)
                                    : Vec2{};
  const Vec2 sum = (value + state.motion) * static_cast<float>(chosen.sensitivity);
  return Vec2{chosen.invert_x ? -sum.x : sum.x, chosen.invert_y ? -sum.y : sum.y} +
         Vec2{};  // never -0
}

std::optional<double> PlayerActions::held_for(Action action) const {
  if (!held(action)) return std::nullopt;
  const PlayerAccess player(core_, index_);
  return (player.place(action).view.times.now - player.state(action).pressed_at).seconds();
}

float PlayerActions::progress(Action action) const {
  if (has(action, Flag::Announced)) return 1;
  if (!has(action, Flag::Armed) || settings(action).trigger != Trigger::Hold) return 0;
  const PlayerAccess player(core_, index_);
  const double down_for =
      (player.place(action).view.times.now - player.state(action).engaged_at).seconds();
  return static_cast<float>(
      std::min(down_for / std::max(settings(action).hold_time.seconds, 1e-9), 1.0));
}

bool PlayerActions::buffered(Action action) const { return has(action, Flag::Buffered); }

bool PlayerActions::consume(Action action) {
  const PlayerAccess::Place place = PlayerAccess(core_, index_).place(action);
  if (!buffered(action) || !place.exists()) return false;
  // A mod does not run when its step runs again, so it must leave the press to the game.
  if (core_.in_mods_callback && core_.prediction.is_on) return pressed(action);
  place.view.players[place.index].triggers.consume(action);
  return true;
}

Device PlayerActions::last_device() const {
  const std::optional<Devices> own = core_.in_step ? std::nullopt : devices();
  if (const auto sole = own ? detail::sole_device_of(*own) : std::nullopt) return *sole;
  const PlayerAccess::Place place = PlayerAccess(core_, index_).place({});
  return place.exists() ? place.view.players[place.index].last_device : Device::Keyboard;
}

Explanation PlayerActions::explain(Action action) const {
  const PlayerAccess player(core_, index_);
  const Passage cause = has(action, Flag::Pressed | Flag::Announced)
                            ? Passage{}
                            : find_cause(player, player.catalog.known(action));
  constexpr std::array texts{"none of its inputs has been used",
                             "it fired",
                             "it has no binding",
                             "the input came from a device that this player does not have",
                             "its context is not active: ",
                             "input is blocked",
                             "consumed by the context ",
                             "a modifier of its chord was not down",
                             "lost to the longer chord of ",
                             "the input is under the threshold",
                             "its input was down already, and needs a fresh press",
                             "its trigger has not been met",
                             "it was cut off"};
  std::string text = texts[static_cast<std::size_t>(cause.reason)];
  const auto& contexts = player.catalog.contexts();
  if (cause.reason == ContextInactive || cause.reason == Consumed)
    text += contexts[cause.by % contexts.size()].name;
  if (cause.reason == LostToChord) text += player.definition({cause.by}).name;
  return {cause.reason, std::move(text)};
}

}  // namespace takt
