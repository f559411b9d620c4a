#include "takt/context/time.hpp"

#include <algorithm>

#include "context/mod_side.hpp"

namespace takt {
namespace {

detail::Effects::Reading effects_now(const detail::Core& core) {
  const detail::GameClock& clock = core.simulation.clock;
  return core.in_step ? clock.step_effects() : clock.latest_effects();
}

template <class Any>
bool call(detail::Core& core, bool of_mod, Any command) {
  if (!of_mod || !core.holds_mods_calls()) return core.call(command);
  core.call_after_step([&core, command] { core.call(command); });
  return core.step_kind != detail::StepKind::Rerun;
}

template <class Effect>
EffectId start_effect(detail::Core& core, bool of_mod, Effect effect) {
  const detail::GameClock& clock = core.simulation.clock;
  if (std::max(clock.effects().size(), of_mod ? core.mods->clock.effects().size() : 0) >=
      max_effects) {
    core.log.refuse("an effect", "max_effects are live already");
    return {};
  }
  effect.id = of_mod ? detail::mod_id_tag | ++core.mods->last_effect : clock.last_effect() + 1;
  if (!call(core, of_mod, effect)) return {};
  if (of_mod) apply_to_clocks(core.mods->clock, effect);
  return {effect.id};
}

}  // namespace

Time::Time(detail::Core& core, detail::Timers& timers) : Scheduler(timers), core_(core) {}

float Time::delta() const {
  return static_cast<float>(core_.in_step ? core_.simulation.clock.delta()
                                          : core_.frontend.driver.drawn_delta());
}

float Time::real_delta() const {
  const detail::FrameDriver& driver = core_.frontend.driver;
  return static_cast<float>(core_.in_step ? driver.step_real_delta() : driver.real_delta());
}

float Time::fixed_delta() const { return static_cast<float>(core_.simulation.clock.fixed_delta()); }

float Time::blend() const {
  return core_.in_step ? 1.0F : static_cast<float>(core_.frontend.driver.blend());
}

double Time::elapsed() const { return core_.simulation.clock.game_clock.now.seconds(); }

double Time::real_elapsed() const { return core_.frontend.real.state.now.seconds(); }

std::uint64_t Time::steps() const { return core_.simulation.clock.steps(); }

std::uint64_t Time::frames() const { return core_.frontend.driver.frames(); }

double Time::fps() const { return core_.frontend.driver.fps(); }
FrameStats Time::frame_stats() const { return core_.frontend.driver.history.stats(); }
std::vector<FrameSample> Time::frame_history() const {
  return core_.frontend.driver.history.samples();
}

// Setting what is set already is no command, so a game may do it in every frame.
void Time::set_step_rate(int rate) {
  rate = std::clamp(rate, min_step_rate, max_step_rate);
  if (rate != step_rate()) call(core_, timers_.is_mods(), command::SetStepRate{rate});
}

int Time::step_rate() const { return core_.simulation.clock.step_rate(); }

void Time::set_scale(double scale) {
  if (scale == this->scale() || !core_.log.accepts("set_scale", scale)) return;
  if (call(core_, timers_.is_mods(), command::SetScale{scale}) && timers_.is_mods() &&
      core_.holds_mods_calls())
    core_.held_scale = std::min(scale, max_scale);
}

double Time::scale() const {
  return timers_.is_mods() && core_.held_scale ? *core_.held_scale : core_.simulation.clock.scale();
}

void Time::set_fast_forward(double speed) {
  if (!core_.log.accepts("set_fast_forward", speed)) return;
  core_.frontend.driver.set_fast_forward(std::clamp(speed, 1.0, max_fast_forward));
}

double Time::fast_forward() const { return core_.frontend.driver.fast_forward(); }

double Time::achieved_speed() const { return core_.frontend.driver.achieved_speed(); }

EffectId Time::hit_stop(Duration length) {
  if (!core_.log.accepts("hit_stop", length.seconds)) return {};
  return start_effect(core_, timers_.is_mods(), command::HitStop{length.seconds});
}

bool Time::is_frozen() const { return effects_now(core_).frozen; }

EffectId Time::slow_motion(double scale, Duration length, Duration ease_out) {
  for (const double value : {scale, length.seconds, ease_out.seconds}) {
    if (!core_.log.accepts("slow_motion", value)) return {};
  }
  return start_effect(core_, timers_.is_mods(),
                      command::SlowMotion{scale, length.seconds, ease_out.seconds});
}

void Time::end_effect(EffectId id) {
  const bool was_mods = core_.mods && core_.mods->clock.end_effect(id.value);
  if (was_mods || core_.simulation.clock.has_effect(id.value))
    call(core_, timers_.is_mods() || was_mods, command::EndEffect{id.value});
}

double Time::slow_motion_scale() const {
  return static_cast<double>(effects_now(core_).slow_motion) / detail::scale_unit;
}

std::vector<EffectInfo> Time::effects() const {
  const detail::Ticks now = core_.simulation.clock.steps_clock.now;
  std::vector<EffectInfo> live;
  for (const detail::Effects::Effect& effect : core_.simulation.clock.effects()) {
    if (now.reached(effect.until)) continue;
    live.push_back({{effect.id},
                    effect.freezes,
                    static_cast<double>(effect.scale) / detail::scale_unit,
                    (effect.until - now).seconds()});
  }
  return live;
}

void Time::pause(std::string_view reason) {
  if (core_.network_game && core_.in_step) core_.step_effects.pauses.emplace(reason);
  if (core_.waits_for_confirmation(
          [&] { return [this, own = std::string(reason)] { pause(own); }; }))
    return;
  if (!core_.reaches_frontend()) return;
  if (!is_paused()) core_.frontend.rumble.stop_all();
  core_.frontend.driver.pause(reason);
  if (!core_.frontend.rumble.is_idle()) core_.frontend.drive_motors();
  core_.frontend.mark_events();
}

void Time::resume(std::string_view reason) {
  auto& by_steps = core_.step_effects.pauses;
  if (const auto own = by_steps.find(reason); own != by_steps.end() && !core_.in_step)
    by_steps.erase(own);
  if (core_.waits_for_confirmation(
          [&] { return [this, own = std::string(reason)] { resume(own); }; }))
    return;
  if (core_.reaches_frontend()) core_.frontend.driver.resume(reason);
  core_.frontend.mark_events();
}

void Time::resume_all() {
  if (core_.waits_for_confirmation([&] { return [this] { resume_all(); }; })) return;
  if (core_.reaches_frontend()) core_.frontend.driver.resume_all();
  core_.frontend.mark_events();
}

bool Time::is_paused() const { return core_.frontend.driver.is_paused(); }

bool Time::is_paused(std::string_view reason) const {
  return core_.frontend.driver.is_paused(reason);
}

std::span<const std::string> Time::pause_reasons() const {
  return core_.frontend.driver.pause_reasons();
}
void Time::set_manual_stepping(bool manual) { core_.frontend.driver.set_manual(manual); }

bool Time::manual_stepping() const { return core_.frontend.driver.is_manual(); }

void Time::set_smoothing(bool smoothing) { core_.frontend.driver.smoothing = smoothing; }

bool Time::smoothing() const { return core_.frontend.driver.smoothing; }

ClockRef Time::wall_clock() const { return {core_.clocks, Clock::Real, true}; }
ClockRef Time::clock(Clock which) const { return {timers_.clocks, which}; }

}  // namespace takt
