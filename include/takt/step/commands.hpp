#pragma once

// The commands in a step's input. Each stands for a call that was made between two steps.

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "takt/actions/settings.hpp"
#include "takt/input/button.hpp"
#include "takt/input/vec.hpp"
#include "takt/step/names.hpp"

namespace takt {
namespace command {

// Time.

struct SetScale {
  double scale = 1;
  bool operator==(const SetScale&) const = default;
};

struct SetStepRate {
  int rate = default_step_rate;
  bool operator==(const SetStepRate&) const = default;
};

/// `id` is the one that the effect was given, so that it starts only once; 0 takes the next.
struct HitStop {
  double seconds = 0;
  std::uint64_t id = 0;
  bool operator==(const HitStop&) const = default;
};

struct SlowMotion {
  double scale = 1;
  double seconds = 0;
  double ease_out = 0;
  std::uint64_t id = 0;  ///< As for `HitStop`.
  bool operator==(const SlowMotion&) const = default;
};

struct EndEffect {
  std::uint64_t id = 0;
  bool operator==(const EndEffect&) const = default;
};

// Local clocks.

struct SetClockScale {
  Clock clock = Clock::Game;
  double scale = 1;
  bool operator==(const SetClockScale&) const = default;
};

struct PauseClock {
  Clock clock = Clock::Game;
  bool is_paused = true;
  bool operator==(const PauseClock&) const = default;
};

struct HitStopClock {
  Clock clock = Clock::Game;
  double seconds = 0;
  bool operator==(const HitStopClock&) const = default;
};

struct SetClockParent {
  Clock clock = Clock::Game;
  Clock parent = Clock::Game;
  bool operator==(const SetClockParent&) const = default;
};

// The game's actions.

struct DefineAction {
  std::string name;
  ActionKind kind = ActionKind::Button;
  std::string steps = {};  ///< Of a sequence.
  bool operator==(const DefineAction&) const = default;
};

/// The game's own value of a setting, by its name in `setting_fields()`.
struct SetSetting {
  ActionName action;
  std::string setting;
  double value = 0;
  bool operator==(const SetSetting&) const = default;
};

struct ConfigureContext {
  std::string name;
  ActionContextSettings settings;
  bool operator==(const ConfigureContext&) const = default;
};

struct PushContext {
  std::uint8_t player = 0;
  ContextName context;
  bool operator==(const PushContext&) const = default;
};

struct PopContext {
  std::uint8_t player = 0;
  ContextName context;
  bool operator==(const PopContext&) const = default;
};

struct SetMirrored {
  std::uint8_t player = 0;
  bool is_mirrored = false;
  bool operator==(const SetMirrored&) const = default;
};

/// Adds or lifts one of the simulation's own blocks.
struct SetBlocked {
  bool is_blocked = true;
  bool operator==(const SetBlocked&) const = default;
};

/// Forgets all that is held or toggled on, and every player's own settings.
struct ClearInput {
  bool operator==(const ClearInput&) const = default;
};

// What the frontend tells the simulation about a player.

struct OverrideSetting {
  std::uint8_t player = 0;
  ActionName action;
  std::string setting;
  std::optional<double> value;  ///< Nothing goes back to the game's.
  bool operator==(const OverrideSetting&) const = default;
};

struct SetTimingScale {
  std::uint8_t player = 0;
  double scale = 1;
  bool operator==(const SetTimingScale&) const = default;
};

/// What `last_device()` gives from now on.
struct UseDevice {
  std::uint8_t player = 0;
  Device device = Device::Keyboard;
  bool operator==(const UseDevice&) const = default;
};

/// Ends toggles, buffered presses and multi-taps: of `action` if it is given, or else of all
/// actions in `context` if that is given, or else of all the player's actions. That of a
/// context, which a menu causes, leaves toggles on.
struct CutOff {
  std::uint8_t player = 0;
  ContextName context = {};
  ActionName action = {};
  bool operator==(const CutOff&) const = default;
};

/// How many blocks the frontend has. While there is one, `ctx.input` is blocked in steps too.
struct SetMenuBlocks {
  std::uint32_t count = 0;
  bool operator==(const SetMenuBlocks&) const = default;
};

/// Bytes of the game's own, as from `Lockstep::post`. takt does nothing with them.
struct Message {
  std::uint8_t player = 0;
  std::string text;
  bool operator==(const Message&) const = default;
};

/// Where one of a player's pointer actions is from now on.
struct Point {
  std::uint8_t player = 0;
  ActionName action;
  Vec2 place;
  bool operator==(const Point&) const = default;
};

/// A player of a network game has left it, or has joined late. takt does nothing with it.
struct Presence {
  std::uint8_t player = 0;
  bool is_present = true;
  bool operator==(const Presence&) const = default;
};

}  // namespace command

using Command = std::variant<
    command::SetScale, command::SetStepRate, command::HitStop, command::SlowMotion,
    command::EndEffect, command::SetClockScale, command::PauseClock, command::HitStopClock,
    command::SetClockParent, command::DefineAction, command::SetSetting, command::ConfigureContext,
    command::PushContext, command::PopContext, command::SetMirrored, command::SetBlocked,
    command::ClearInput, command::OverrideSetting, command::SetTimingScale, command::UseDevice,
    command::CutOff, command::SetMenuBlocks, command::Message, command::Point, command::Presence>;

}  // namespace takt
