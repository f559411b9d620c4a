#include "context/mod_side.hpp"

namespace takt {
namespace detail {

ModSide::ModSide(Core& core)
    : clocks{{clock, core.frontend.real, core.log}, core},
      timers(clocks, stepped, real, core.in_step),
      time(core, timers),
      loops(timers, core.frontend.real),
      tasks(task_runner, core.input, core.actions) {
  clock.game_clock = core.simulation.clock.game_clock;
  clock.steps_clock = core.simulation.clock.steps_clock;
  clock.locals.id_tag = mod_id_tag;
  timers.self = std::shared_ptr<Timers>(core.timers.self.lock(), &timers);
  timers.shown_clocks = &core.clocks;
  timers.other = &core.timers;
  core.timers.other = &timers;
  loops.other_ = &core.loops;
  loops.ticked_ = core.loops.ticked_;
  core.loops.other_ = &loops;
  tasks.other_ = &core.task_runner;
  core.tasks.other_ = &task_runner;
}

void Core::make_mods_calls() {
  held_scale.reset();
  for (const Callback& each : mods_calls_) each({});
  mods_calls_.clear();
}

// By commands, so that a recording has them, and steps that are run again are as they were.
void Core::send_mods_effects() {
  mods_are_behind_ = false;
  std::vector<Command> commands;
  for (const Effects::Effect& effect : simulation.clock.effects()) {
    if (is_mods(effect.id)) commands.emplace_back(command::EndEffect{effect.id});
  }
  for (std::size_t i = 0; mods && i < mods->clock.effects().size(); ++i) {
    const Effects::Effect& effect = mods->clock.effects()[i];
    const Ticks now = mods->clock.steps_clock.now;
    if (now.reached(effect.until)) continue;
    const double seconds = (effect.until - now).seconds();
    const double scale = static_cast<double>(effect.scale_at(now)) / scale_unit;
    commands.push_back(
        effect.freezes ? Command(command::HitStop{seconds, effect.id})
                       : command::SlowMotion{scale, seconds, effect.ease_out.seconds(), effect.id});
  }
  for (const Command& command : commands) call(command);
}

}  // namespace detail

Mods Context::mods() {
  if (!core_->mods) core_->mods = std::make_unique<detail::ModSide>(*core_);
  return {core_->mods->time, core_->mods->loops, core_->mods->tasks};
}

}  // namespace takt
