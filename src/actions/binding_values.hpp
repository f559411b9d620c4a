#pragma once

// What a bound input is worth to its action.

#include <algorithm>

#include "actions/hold.hpp"
#include "actions/vectors.hpp"
#include "input/analog.hpp"
#include "input/physical.hpp"

namespace takt::detail {

[[nodiscard]] inline Hold::Form form_of(Source source) {
  if (source.is_button() || shape_of(source) == Shape::Notch) return Hold::Form::Key;
  return shape_of(source) == Shape::Half ? Hold::Form::Half : Hold::Form::Whole;
}

/// The same input of any joystick.
[[nodiscard]] inline Source on_any_unit(Source source) {
  if (const auto axis = source.joystick_axis()) return JoystickAxis{axis->axis, axis->use};
  return source.is_button() ? Source(source.button().on_unit(-1)) : source;
}

/// Whether it is a chord of only modifier keys, or of only a pad's or a joystick's buttons.
[[nodiscard]] inline bool is_any_order(const Chord& chord) {
  const auto is_of_a_kind = [&](Source each) {
    const Device device = chord.source.device();
    return each.is_button() && each.device() == device &&
           (device == Device::Pad || device == Device::Joystick ||
            is_modifier(each.button().key()));
  };
  return !chord.modifiers().empty() && is_of_a_kind(chord.source) &&
         std::ranges::all_of(chord.modifiers(), is_of_a_kind);
}

/// `raw`, with its length taken through the dead zones and the curve.
[[nodiscard]] inline Vec2 past_dead_zones(Vec2 raw, const ActionSettings& settings) {
  const double size = length(raw);
  if (size <= std::max<double>(settings.dead_zone, known_centre)) return {};
  const double end = std::max(1 - settings.outer_dead_zone, settings.dead_zone + 0.01);
  double share = (std::min(size, end) - settings.dead_zone) / (end - settings.dead_zone);
  if (settings.curve != 1) share = std::pow(share, settings.curve);
  return raw * static_cast<float>(share / size);
}

/// Of a stick or a trigger at `position`, for an axis or a stick. `direction` is where a half of an
/// axis pushes the action. With `is_round`, the dead zones of such a half are those of its whole
/// stick, so that four halves keep the stick's angle.
[[nodiscard]] inline Vec2 analog_value(Source source, Vec2 direction, Vec2 position,
                                       const ActionSettings& settings, bool is_round) {
  const Vec2 past = is_round && info(source).channel <= Channel::RightStick
                        ? read(source, past_dead_zones(position, settings))
                        : past_dead_zones(read(source, position), settings);
  const Vec2 value = shape_of(source) == Shape::Half ? direction * past.x : past;
  return {std::clamp(value.x, -1.0F, 1.0F), std::clamp(value.y, -1.0F, 1.0F)};
}

}  // namespace takt::detail
