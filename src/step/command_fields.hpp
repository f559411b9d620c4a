#pragma once

#include <cstdint>
#include <type_traits>

#include "takt/step/commands.hpp"

namespace takt::detail {

/// Calls `visit(id, fields...)` with a command's id in the codec, and its fields in the order in
/// which they are stored. Recordings hold both, so an id is never changed or used again.
template <class Any, class Visit>
void visit_fields(Any& c, Visit visit) {
  using namespace command;  // NOLINT(google-build-using-namespace)
  using Type = std::remove_const_t<Any>;
  if constexpr (std::is_same_v<Type, SetScale>) visit(0x80, c.scale);
  if constexpr (std::is_same_v<Type, SetStepRate>) visit(0x81, c.rate);
  if constexpr (std::is_same_v<Type, HitStop>) visit(0x82, c.seconds, c.id);
  if constexpr (std::is_same_v<Type, SlowMotion>) visit(0x83, c.scale, c.seconds, c.ease_out, c.id);
  if constexpr (std::is_same_v<Type, EndEffect>) visit(0x84, c.id);
  if constexpr (std::is_same_v<Type, SetClockScale>) visit(0x88, c.clock, c.scale);
  if constexpr (std::is_same_v<Type, PauseClock>) visit(0x89, c.clock, c.is_paused);
  if constexpr (std::is_same_v<Type, HitStopClock>) visit(0x8A, c.clock, c.seconds);
  if constexpr (std::is_same_v<Type, SetClockParent>) visit(0x8B, c.clock, c.parent);
  if constexpr (std::is_same_v<Type, DefineAction>) visit(0x90, c.name, c.kind, c.steps);
  if constexpr (std::is_same_v<Type, SetSetting>) visit(0x91, c.action, c.setting, c.value);
  if constexpr (std::is_same_v<Type, ConfigureContext>)
    visit(0x92, c.name, c.settings.priority, c.settings.consume, c.settings.ui);
  if constexpr (std::is_same_v<Type, PushContext>) visit(0x93, c.player, c.context);
  if constexpr (std::is_same_v<Type, PopContext>) visit(0x94, c.player, c.context);
  if constexpr (std::is_same_v<Type, SetMirrored>) visit(0x95, c.player, c.is_mirrored);
  if constexpr (std::is_same_v<Type, SetBlocked>) visit(0x96, c.is_blocked);
  if constexpr (std::is_same_v<Type, ClearInput>) visit(0x97);
  if constexpr (std::is_same_v<Type, OverrideSetting>)
    visit(0xA0, c.player, c.action, c.setting, c.value);
  if constexpr (std::is_same_v<Type, SetTimingScale>) visit(0xA1, c.player, c.scale);
  if constexpr (std::is_same_v<Type, UseDevice>) visit(0xA2, c.player, c.device);
  if constexpr (std::is_same_v<Type, CutOff>) visit(0xA3, c.player, c.context, c.action);
  if constexpr (std::is_same_v<Type, SetMenuBlocks>) visit(0xA4, c.count);
  if constexpr (std::is_same_v<Type, Message>) visit(0xA5, c.player, c.text);
  if constexpr (std::is_same_v<Type, Point>) visit(0xA6, c.player, c.action, c.place);
  if constexpr (std::is_same_v<Type, Presence>) visit(0xA7, c.player, c.is_present);
}

template <class... Types>
[[nodiscard]] bool is_one_of(const Command& command) {
  return (std::holds_alternative<Types>(command) || ...);
}

/// Whether it acts on the clocks alone, so that its place among events does not count.
[[nodiscard]] inline bool is_about_time(const Command& any) {
  using namespace command;  // NOLINT(google-build-using-namespace)
  return is_one_of<SetScale, SetStepRate, HitStop, SlowMotion, EndEffect, SetClockScale, PauseClock,
                   HitStopClock, SetClockParent>(any);
}

/// Whether it changes what a restore or a load replaces. The rest are definitions, settings, and
/// news of the players.
[[nodiscard]] inline bool changes_state(const Command& any) {
  using namespace command;  // NOLINT(google-build-using-namespace)
  return is_about_time(any) ||
         is_one_of<PushContext, PopContext, SetMirrored, SetBlocked, ClearInput>(any);
}

/// The player that it is for; null if it is for the whole game.
template <class AnyCommand>
[[nodiscard]] auto* player_of(AnyCommand& any) {
  using Player = std::conditional_t<std::is_const_v<AnyCommand>, const std::uint8_t, std::uint8_t>;
  const auto find = [](auto& each) -> Player* {
    if constexpr (requires { each.player; }) return &each.player;
    return nullptr;
  };
  return std::visit(find, any);
}

}  // namespace takt::detail
