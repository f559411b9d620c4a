#pragma once

#include "takt/state/fields.hpp"

namespace takt {

struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float factor) { return {a.x * factor, a.y * factor}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  friend constexpr bool operator==(Vec2, Vec2) = default;
  TAKT_FIELDS(x, y)
};

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  friend constexpr bool operator==(Vec3, Vec3) = default;
  TAKT_FIELDS(x, y, z)
};

}  // namespace takt
