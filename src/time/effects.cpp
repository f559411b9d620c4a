#include "time/effects.hpp"

#include <algorithm>
#include <optional>

namespace takt::detail {
namespace {

std::uint32_t eased_scale(const Effects::SlowMotion& effect, Ticks now) {
  const Ticks left = effect.until - now;
  if (left.reached(effect.ease_out)) return effect.scale;
  const double weight = left.seconds() / effect.ease_out.seconds();
  return static_cast<std::uint32_t>(effect.scale * weight + scale_unit * (1 - weight));
}

}  // namespace

Effects::Reading Effects::at(Ticks step_start) const {
  std::optional<std::uint32_t> slowest;
  for (const SlowMotion& effect : slow_motions) {
    if (step_start.reached(effect.until)) continue;
    const std::uint32_t scale = eased_scale(effect, step_start);
    slowest = std::min(slowest.value_or(scale), scale);
  }
  return {slowest.value_or(scale_unit), !step_start.reached(frozen_until)};
}

void Effects::drop_ended(Ticks now) {
  std::erase_if(slow_motions, [&](const SlowMotion& effect) { return now.reached(effect.until); });
}

}  // namespace takt::detail
