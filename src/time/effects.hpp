#pragma once

#include <cstdint>
#include <vector>

#include "time/exact.hpp"
#include "time/mod_ids.hpp"

namespace takt::detail {

/// Hit-stops and slow motions. All times are on the step clock.
struct Effects {
  struct Effect {
    [[nodiscard]] std::uint32_t scale_at(Ticks now) const;

    std::uint64_t id;
    bool freezes;         ///< A hit-stop, which has no scale.
    std::uint32_t scale;  ///< In `scale_unit`s.
    Ticks until;
    Ticks ease_out;  ///< The last part of its time, in which the scale returns to 1.
  };

  /// What the effects do to one step.
  struct Reading {
    std::uint32_t slow_motion = scale_unit;
    bool frozen = false;
  };

  [[nodiscard]] Reading at(Ticks step_start) const;
  void drop_ended(Ticks now);

  std::vector<Effect> live;
  std::uint64_t last_id = 0;  ///< Of the game's own.
};

}  // namespace takt::detail
