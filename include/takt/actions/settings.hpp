#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "takt/time/clock.hpp"

namespace takt {

// The numbers of the enums here are stored in recordings, so new ones go at the end.

enum class ActionKind : std::uint8_t { Button, Axis, Stick, Sequence, Pointer };

/// When an action is `pressed`.
enum class Trigger : std::uint8_t {
  Press,     ///< When its input goes down.
  Tap,       ///< When that comes up again within `tap_time`. It is `released` at once.
  Hold,      ///< When it has been down for `hold_time`. See `progress`.
  MultiTap,  ///< When it goes down for time number `taps`, each within `gap` of the last.
  Repeat,    ///< When it goes down, after `repeat_delay`, then each `repeat_every`. It ends once.
};

/// What wins while keys for both directions are down.
enum class Opposites : std::uint8_t { Neutral, First, Last };

/// Times count step time inside a step, and real time outside.
struct ActionSettings {
  Trigger trigger = Trigger::Press;
  Duration tap_time = 0.2;
  Duration hold_time = 0.5;
  int taps = 2;
  Duration gap = 0.3;  ///< Also between the steps of a sequence.
  Duration repeat_delay = 0.4;
  Duration repeat_every = 0.1;
  /// How long `consume` keeps a press. On the game's clock, it outlasts a hit-stop. The clock
  /// cannot be a local one.
  Duration buffer = 0;
  Clock buffer_clock = Clock::Game;
  /// One press turns it on, and the next turns it off.
  bool toggle = false;

  /// Round for a stick. What is left is stretched to run from 0 to 1.
  double dead_zone = 0.2;
  /// The two thresholds are apart, so that noise gives one press. A stick that springs back
  /// overshoots by less than `press_at`.
  double press_at = 0.5;
  double release_at = 0.35;
  double sensitivity = 1;
  bool invert_x = false;  ///< Also of an axis.
  bool invert_y = false;
  Opposites opposite = Opposites::Neutral;
  /// The share of a stick's or a trigger's way, at its far end, that counts as all of it.
  double outer_dead_zone = 0;
  /// What lies between the dead zones is raised to this power. Above 1, aiming is finer near rest.
  double curve = 1;

  friend bool operator==(const ActionSettings&, const ActionSettings&) = default;
  TAKT_FIELDS(trigger, tap_time, hold_time, taps, gap, repeat_delay, repeat_every, buffer,
              buffer_clock, toggle, dead_zone, press_at, release_at, sensitivity, invert_x,
              invert_y, opposite, outer_dead_zone, curve)
};

/// One member of `ActionSettings` as a number, for files, scripts and option screens.
struct SettingField {
  enum class Type : std::uint8_t { Number, Whole, Switch, Choice };

  std::string_view name;
  Type type;
  double min;
  double max;
  std::span<const std::string_view> choices;  ///< The names of 0, 1, 2...
  double (*get)(const ActionSettings&);
  void (*set)(ActionSettings&, double);  ///< The value is from `min` to `max`.
};
[[nodiscard]] std::span<const SettingField> setting_fields();

/// What a context keeps from those below it.
enum class Consume : std::uint8_t { Nothing, Bound, Everything };

struct ActionContextSettings {
  /// Higher ones are above. Among equals, the one pushed last is.
  int priority = 0;
  Consume consume = Consume::Bound;
  /// It belongs to the people at this machine, as a menu does. It answers while input is blocked,
  /// and is in no snapshot, hash, saved game or recording.
  bool ui = false;

  friend bool operator==(const ActionContextSettings&, const ActionContextSettings&) = default;
  TAKT_FIELDS(priority, consume, ui)
};

}  // namespace takt
