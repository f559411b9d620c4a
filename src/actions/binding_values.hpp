#pragma once

// What a bound input is worth to its action.

#include <algorithm>

#include "actions/hold.hpp"
#include "actions/vectors.hpp"
#include "input/analog.hpp"

namespace takt::detail {

[[nodiscard]] inline Hold::Form form_of(Source source) {
  if (source.is_button() || shape_of(source) == Shape::Notch) return Hold::Form::Key;
  return shape_of(source) == Shape::Half ? Hold::Form::Half : Hold::Form::Whole;
}

/// Of a stick or a trigger at `position`, for an axis or a stick. `direction` is where a half of an
/// axis pushes the action. The dead zone is round, and what is left runs from 0 to 1.
[[nodiscard]] inline Vec2 analog_value(Source source, Vec2 direction, Vec2 position,
                                       double dead_zone) {
  const Vec2 raw = read(source, position);
  const double size = length(raw);
  if (size <= dead_zone) return {};
  const Vec2 past =
      raw * static_cast<float>((std::min(size, 1.0) - dead_zone) / (1 - dead_zone) / size);
  const Vec2 value = shape_of(source) == Shape::Half ? direction * past.x : past;
  return {std::clamp(value.x, -1.0F, 1.0F), std::clamp(value.y, -1.0F, 1.0F)};
}

}  // namespace takt::detail
