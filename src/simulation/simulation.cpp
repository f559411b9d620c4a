#include "simulation/simulation.hpp"

#include <algorithm>

#include "step/command_fields.hpp"
#include "step/input.hpp"
#include "support/assert.hpp"
#include "support/overloaded.hpp"

namespace takt::detail {

void apply_to_clocks(GameClock& clock, const Command& any) {
  LocalClocks& locals = clock.locals;
  const auto may_start = [&](std::uint64_t id) {
    const bool is_new = is_mods(id) ? !clock.has_effect(id) : id == 0 || id > clock.last_effect();
    return is_new && clock.effects().size() < max_effects;
  };
  const auto with_clock = [&](Clock id, auto change) {
    if (const LocalClocks::Index index = locals.find(id); index != LocalClocks::none) change(index);
  };
  const Overloaded apply{
      [&](const command::SetScale& set) {
        clock.set_scale(std::min(set.scale, max_scale) + 0.0);  // never -0
      },
      [&](const command::SetStepRate& set) { clock.set_step_rate(set.rate); },
      [&](const command::HitStop& stop) {
        if (may_start(stop.id)) clock.hit_stop(stop.seconds, stop.id);
      },
      [&](const command::SlowMotion& slow) {
        if (may_start(slow.id))
          clock.slow_motion(std::min(slow.scale, max_scale), slow.seconds, slow.ease_out, slow.id);
      },
      [&](const command::EndEffect& end) { clock.end_effect(end.id); },
      [&](const command::SetClockScale& set) {
        const std::uint32_t scale = to_scale_units(std::min(set.scale, max_scale));
        with_clock(set.clock, [&](auto index) { locals.set_scale(clock, index, scale); });
      },
      [&](const command::PauseClock& pause) {
        with_clock(pause.clock,
                   [&](auto index) { locals.set_paused(clock, index, pause.is_paused); });
      },
      [&](const command::HitStopClock& stop) {
        const Ticks until = clock.steps_clock.now + clock.steps_clock.length(stop.seconds);
        with_clock(stop.clock, [&](auto index) { locals.hit_stop(clock, index, until); });
      },
      [&](const command::SetClockParent& set) {
        with_clock(set.clock, [&](auto index) {
          if (!locals.misfit(index, set.parent))
            locals.set_parent(clock, index, locals.find(set.parent));
        });
      },
      [](const auto& /*about input*/) {}};
  std::visit(apply, any);
}

void Simulation::begin_step(StepInput& step_input) {
  TAKT_ASSERT(!why_malformed(step_input));
  // Calls about time have acted already in a live game, so they come first in a replay too.
  for (const PlacedCommand& each : step_input.commands) apply_to_clocks(clock, each.command);
  input.begin_step(step_input, clock);
  clock.step();
}

void Simulation::apply(const Command& command) {
  is_about_time(command) ? apply_to_clocks(clock, command) : input.apply(command);
}

void Simulation::preview(const Command& command) {
  is_about_time(command) ? apply_to_clocks(clock, command) : input.preview(command);
}

}  // namespace takt::detail
