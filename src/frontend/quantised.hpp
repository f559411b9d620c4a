#pragma once

#include <algorithm>
#include <cmath>

#include "takt/input/vec.hpp"

namespace takt::detail {

/// Within `limit` of 0, and a whole number of such `parts` of 1.
[[nodiscard]] inline float quantised(float value, float limit, float parts) {
  return std::round(std::clamp(value, -limit, limit) * parts) / parts + 0.0F;  // never -0
}

/// A place in the window.
[[nodiscard]] inline Vec2 quantised(Vec2 place) {
  return {quantised(place.x, 1e6F, 256), quantised(place.y, 1e6F, 256)};
}

}  // namespace takt::detail
