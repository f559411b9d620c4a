#include "frontend/accumulator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace takt::detail {

void Accumulator::add(double frame, double step, double noise) {
  const double whole = noise > 0 ? std::round(frame / step) * step : 0;
  if (whole == 0 || std::abs(frame - whole) > step / 50) {
    bank_ += frame + std::exchange(held_, 0);
    return;
  }
  // Frames are as long as steps. With the bank at the very edge of a step, the last trace of noise
  // would make them take 0 or 2 by turns. So time is held at the edge until there is clearly more
  // than noise, and is paid back too slowly to see.
  constexpr double max_repayment = 3e-6;
  const double repayment = std::clamp(held_, -max_repayment, max_repayment);
  held_ -= repayment;
  bank_ += frame + repayment;
  const double beyond = bank_ - std::clamp(bank_, whole, whole + step - 2 * slack);
  if (std::abs(held_ + beyond) <= noise / 2 || held_ * beyond < 0) {
    held_ += beyond;
    bank_ -= beyond;
  }
}

void Accumulator::drop_steps(double step) {
  if (has(step)) bank_ -= std::floor((bank_ + slack) / step) * step;
}

}  // namespace takt::detail
