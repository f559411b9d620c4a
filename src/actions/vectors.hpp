#pragma once

// The arithmetic of sticks. It uses only what IEEE 754 makes the same on every platform.

#include <array>
#include <cmath>

#include "actions/catalog.hpp"

namespace takt::detail {

[[nodiscard]] inline float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
[[nodiscard]] inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }
[[nodiscard]] inline Vec2 at_most_one(Vec2 v) { return length(v) > 1 ? v * (1 / length(v)) : v; }

/// Whether an axis or stick is held at `value`, given whether it was before.
[[nodiscard]] inline bool is_past_threshold(Vec2 value, const ActionSettings& settings,
                                            bool was_past) {
  const float size = length(value) + 1e-6F;  // a full push is 1, give or take rounding
  return size >= settings.press_at || (was_past && size - 2e-6F > settings.release_at);
}

[[nodiscard]] inline Direction direction_of(Vec2 v, bool mirrored) {
  const float edge = 0.38268343F * length(v);  // the sine of an eighth of a half turn
  const auto third = [&](float part) -> std::size_t {
    return part > edge ? 2 : part < -edge ? 0 : 1;
  };
  using enum Direction;
  constexpr std::array directions{DownBack, Down,   DownForward, Back,     Centre,
                                  Forward,  UpBack, Up,          UpForward};
  return directions[3 * third(v.y) + third(mirrored ? -v.x : v.x)];
}

}  // namespace takt::detail
