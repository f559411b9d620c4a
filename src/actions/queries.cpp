// What `PlayerActions` reads of the view.

#include <algorithm>
#include <utility>

#include "actions/player_access.hpp"

namespace takt {

using detail::access;

PlayerActions::PlayerActions(detail::ActionSystem& system, int index)
    : system_(system), index_(index) {}

int PlayerActions::press_count(Action action) const {
  return pressed(action) ? access(system_, index_).state(action).presses : 0;
}

Vec2 PlayerActions::vector(Action action) const {
  const auto player = access(system_, index_);
  if (player.definition(action).kind == ActionKind::Button) return {held(action) ? 1.0F : 0.0F, 0};
  const detail::Triggers::State& state = player.state(action);
  const ActionSettings& chosen = settings(action);
  const Vec2 sum = (state.value + state.motion) * static_cast<float>(chosen.sensitivity);
  return Vec2{chosen.invert_x ? -sum.x : sum.x, chosen.invert_y ? -sum.y : sum.y} +
         Vec2{};  // never -0
}

std::optional<double> PlayerActions::held_for(Action action) const {
  if (!held(action)) return std::nullopt;
  return (system_.shown().times.now - access(system_, index_).state(action).pressed_at).seconds();
}

float PlayerActions::progress(Action action) const {
  if (has(action, Flag::Announced)) return 1;
  if (!has(action, Flag::Armed) || settings(action).trigger != Trigger::Hold) return 0;
  const detail::Triggers::State& state = access(system_, index_).state(action);
  const double down_for = (system_.shown().times.now - state.engaged_at).seconds();
  return static_cast<float>(
      std::min(down_for / std::max(settings(action).hold_time.seconds, 1e-9), 1.0));
}

bool PlayerActions::buffered(Action action) const { return has(action, Flag::Buffered); }

bool PlayerActions::consume(Action action) {
  if (!buffered(action)) return false;
  system_.shown().players[static_cast<std::size_t>(index_)].triggers.consume(action);
  return true;
}

Device PlayerActions::last_device() const {
  const std::optional<Devices> own = devices();
  if (own && own->pad && !own->keyboard) return Device::Pad;
  return system_.shown().players[static_cast<std::size_t>(index_)].last_device;
}

bool PlayerActions::has_lost_pad() const {
  const std::optional<Devices> own = devices();
  return own && own->pad && !system_.around.input.pad_connected(*own->pad);
}

Explanation PlayerActions::explain(Action action) const {
  using enum Explanation::Reason;
  const auto player = access(system_, index_);
  const detail::ActionSetup& setup = system_.setup;
  const detail::Triggers::State& state = player.state(action);
  detail::Passage choice{state.reason, state.reason_by};
  if (has(action, Flag::Pressed | Flag::Announced)) {
    choice.reason = Fired;
  } else if (!player.exists()) {
    choice.reason = OtherDevice;
  } else if (const auto now = system_.shown_router().check_context(
                 player.index, player.known(action), system_.shown_input().is_blocked());
             now.reason != Fired) {
    choice = now;
  } else if (bindings(action).empty() && player.definition(action).kind != ActionKind::Sequence) {
    choice.reason = Unbound;
  }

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
  std::string text = texts[static_cast<std::size_t>(choice.reason)];
  if (choice.reason == ContextInactive || choice.reason == Consumed)
    text += setup.contexts[choice.by % setup.contexts.size()].name;
  if (choice.reason == LostToChord) text += player.definition({choice.by}).name;
  return {choice.reason, std::move(text)};
}

}  // namespace takt
