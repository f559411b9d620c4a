#include "time/effects.hpp"

#include <algorithm>
#include <optional>

namespace takt::detail {

std::uint32_t Effects::Effect::scale_at(Ticks now) const {
  const Ticks left = until - now;
  if (left.reached(ease_out)) return scale;
  const double weight = left.seconds() / ease_out.seconds();
  return static_cast<std::uint32_t>(scale * weight + scale_unit * (1 - weight));
}

Effects::Reading Effects::at(Ticks step_start) const {
  std::optional<std::uint32_t> slowest;
  bool frozen = false;
  for (const Effect& effect : live) {
    if (step_start.reached(effect.until)) continue;
    frozen = frozen || effect.freezes;
    if (effect.freezes) continue;
    const std::uint32_t scale = effect.scale_at(step_start);
    slowest = std::min(slowest.value_or(scale), scale);
  }
  return {slowest.value_or(scale_unit), frozen};
}

void Effects::drop_ended(Ticks now) {
  std::erase_if(live, [&](const Effect& effect) { return now.reached(effect.until); });
}

}  // namespace takt::detail
