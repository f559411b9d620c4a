#pragma once

#include <type_traits>

#include "takt/state/fields.hpp"

namespace takt {

/// A value as of the last two steps, to be drawn between them. `T` needs `+`, `-` and `* float`,
/// or a `lerp(a, b, t)` in its own namespace, which is preferred.
template <class T>
class Interpolated {
 public:
  constexpr Interpolated() = default;
  constexpr explicit Interpolated(const T& value) : previous_(value), current_(value) {}

  /// Call it once in every step, also when the value stays the same.
  constexpr void set(const T& value) {
    previous_ = current_;
    current_ = value;
  }
  /// Jumps to `value`: nothing is drawn on the way.
  constexpr void teleport(const T& value) { previous_ = current_ = value; }

  [[nodiscard]] constexpr const T& current() const { return current_; }
  [[nodiscard]] constexpr const T& previous() const { return previous_; }

  /// The value to draw, given `ctx.time.blend()`.
  [[nodiscard]] constexpr T at(float blend) const {
    if (blend >= 1) return current_;
    if constexpr (std::is_arithmetic_v<T>) {
      const auto from = static_cast<double>(previous_);
      return static_cast<T>(from + (static_cast<double>(current_) - from) * double{blend});
    } else if constexpr (requires { lerp(previous_, current_, blend); }) {
      return lerp(previous_, current_, blend);
    } else {
      return previous_ + (current_ - previous_) * blend;
    }
  }

 private:
  T previous_{};
  T current_{};
  TAKT_FIELDS(previous_, current_)
};

}  // namespace takt
