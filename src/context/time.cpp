#include "takt/context/time.hpp"

#include <algorithm>

#include "context/engine.hpp"

namespace takt {
namespace {

using Kind = Control::Kind;

detail::Effects::Reading effects_now(const detail::Engine& engine) {
  return engine.in_step ? engine.clock.step_effects() : engine.clock.latest_effects();
}

EffectId start_effect(detail::Engine& engine, const Control& control) {
  return {engine.submit(control) ? engine.clock.last_effect() : 0};
}

}  // namespace

Time::Time(detail::Engine& engine) : Scheduler(*engine.timers), engine_(engine) {}

float Time::delta() const {
  return static_cast<float>(engine_.in_step ? engine_.clock.delta() : engine_.driver.drawn_delta());
}

float Time::real_delta() const {
  const detail::FrameDriver& driver = engine_.driver;
  return static_cast<float>(engine_.in_step ? driver.step_real_delta() : driver.real_delta());
}

float Time::fixed_delta() const { return static_cast<float>(engine_.clock.fixed_delta()); }

float Time::blend() const {
  return engine_.in_step ? 1.0F : static_cast<float>(engine_.driver.blend());
}

double Time::elapsed() const { return engine_.clock.game_clock.now.seconds(); }

double Time::real_elapsed() const { return engine_.real.state.now.seconds(); }

std::uint64_t Time::steps() const { return engine_.clock.steps(); }

std::uint64_t Time::frames() const { return engine_.driver.frames(); }

double Time::fps() const { return engine_.driver.fps(); }
FrameStats Time::frame_stats() const { return engine_.driver.history.stats(); }
std::vector<FrameSample> Time::frame_history() const { return engine_.driver.history.samples(); }

// Setting what is set already is no control, so a game may do it in every frame.
void Time::set_step_rate(int rate) {
  if (rate == step_rate()) return;
  engine_.submit({.kind = Kind::SetStepRate, .value = static_cast<double>(rate)});
}

int Time::step_rate() const { return engine_.clock.step_rate(); }

void Time::set_scale(double scale) {
  if (scale != engine_.clock.scale()) engine_.submit({.kind = Kind::SetScale, .value = scale});
}

double Time::scale() const { return engine_.clock.scale(); }

void Time::set_fast_forward(double speed) {
  if (!engine_.log.accepts("set_fast_forward", speed)) return;
  engine_.driver.set_fast_forward(std::clamp(speed, 1.0, max_fast_forward));
}

double Time::fast_forward() const { return engine_.driver.fast_forward(); }

double Time::achieved_speed() const { return engine_.driver.achieved_speed(); }

EffectId Time::hit_stop(Duration length) {
  return start_effect(engine_, {.kind = Kind::HitStop, .seconds = length.seconds});
}

bool Time::is_frozen() const { return effects_now(engine_).frozen; }

EffectId Time::slow_motion(double scale, Duration length, Duration ease_out) {
  return start_effect(engine_, {Kind::SlowMotion, scale, length.seconds, ease_out.seconds});
}

void Time::end_effect(EffectId id) { engine_.submit({.kind = Kind::EndEffect, .id = id.value}); }

double Time::slow_motion_scale() const {
  return static_cast<double>(effects_now(engine_).slow_motion) / detail::scale_unit;
}

std::vector<EffectInfo> Time::effects() const {
  const detail::Ticks now = engine_.clock.steps_clock.now;
  std::vector<EffectInfo> live;
  for (const detail::Effects::Effect& effect : engine_.clock.effects()) {
    if (now.reached(effect.until)) continue;
    live.push_back({{effect.id},
                    effect.freezes,
                    static_cast<double>(effect.scale) / detail::scale_unit,
                    (effect.until - now).seconds()});
  }
  return live;
}

void Time::pause(std::string_view reason) {
  engine_.driver.pause(reason);
  engine_.note_pause();
}

void Time::resume(std::string_view reason) {
  engine_.driver.resume(reason);
  engine_.note_pause();
}

void Time::resume_all() {
  engine_.driver.resume_all();
  engine_.note_pause();
}

bool Time::is_paused() const { return engine_.driver.is_paused(); }

bool Time::is_paused(std::string_view reason) const { return engine_.driver.is_paused(reason); }

std::span<const std::string> Time::pause_reasons() const { return engine_.driver.pause_reasons(); }
void Time::set_manual_stepping(bool manual) { engine_.driver.set_manual(manual); }

bool Time::manual_stepping() const { return engine_.driver.is_manual(); }

void Time::set_smoothing(bool smoothing) { engine_.driver.smoothing = smoothing; }

bool Time::smoothing() const { return engine_.driver.smoothing; }

ClockRef Time::wall_clock() const { return {engine_.clocks, Clock::Real, true}; }
ClockRef Time::clock(Clock which) const { return {engine_.clocks, which}; }

}  // namespace takt
