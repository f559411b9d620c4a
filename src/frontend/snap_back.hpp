#pragma once

#include "actions/vectors.hpp"

namespace takt::detail {

/// A stick that is let go springs past the middle for a few milliseconds. This hides that. Times
/// are seconds on the real clock.
class SnapBackFilter {
 public:
  /// Takes each position of the stick, and gives the one that bindings see.
  Vec2 pass(Vec2 position, double now) {
    constexpr float far = 0.65F;  // no spring throws a stick further
    constexpr double settling_time = 0.05;
    if (length(last_) > far) {
      from_ = last_;
      settled_at_ = now + settling_time;
    }
    last_ = position;
    is_hiding_ = now < settled_at_ && length(position) <= far && dot(position, from_) < 0;
    return is_hiding_ ? Vec2{} : position;
  }

  /// Whether the stick has stayed on the other side for so long that the player means it.
  [[nodiscard]] bool is_overdue(double now) const { return is_hiding_ && now >= settled_at_; }
  [[nodiscard]] bool is_hiding() const { return is_hiding_; }

 private:
  Vec2 last_;
  Vec2 from_;
  double settled_at_ = 0;
  bool is_hiding_ = false;
};

}  // namespace takt::detail
