// The part of `Engine` that runs a step from its input. Live play and replay both come this way.

#include <algorithm>
#include <cmath>
#include <limits>

#include "context/engine.hpp"
#include "input/physical.hpp"
#include "schedule/scope_exit.hpp"

namespace takt::detail {

void Engine::run_step(StepFunction step, bool is_given) {
  is_rerun = !in_frame_ && clock.steps() < furthest_step_;
  if (!is_rerun) furthest_step_ = clock.steps() + 1;
  devices_differ_ = devices_differ_ || is_given;
  apply_step_input();
  actions.close(true);
  step_view.close();
  clock.step();
  if (in_frame_) driver.count_step();

  in_step = true;
  ++step_serial_;
  show_input();
  const ScopeExit end([this] {
    timers->end_step();
    step_input.events.clear();
    step_input.controls.clear();
    events_applied_ = controls_applied_ = 0;
    in_step = is_rerun = false;
    show_input();
    if (!restore_after_step_.empty()) restore(std::exchange(restore_after_step_, {}));
  });
  observers.tell(&Observer::before_step, step_input);
  timers->fire_stepped(is_rerun);
  if (context) task_runner.poll();
  if (context) step();
  observers.tell(&Observer::after_step);
}

void Engine::apply_step_input() {
  for (; controls_applied_ < step_input.controls.size(); ++controls_applied_) {
    const Control& control = step_input.controls[controls_applied_];
    apply_events(control.events_before);
    apply(control);
  }
  apply_events(step_input.events.size());
}

void Engine::apply_events(std::size_t end) {
  step_view.open(clock.steps_clock);
  actions.open(true);
  for (; events_applied_ < end; ++events_applied_) {
    Event& event = step_input.events[events_applied_];
    actions.settle(true);
    step_view.apply(event);
    actions.apply(true, event);
  }
}

TAKT_COLD bool Engine::adopt(const StepInput& given) {
  const auto is_in_place = [&](const Control& control) {
    return control.events_before <= given.events.size();
  };
  const bool sound = std::all_of(given.events.begin(), given.events.end(), is_well_formed) &&
                     std::all_of(given.controls.begin(), given.controls.end(), is_in_place);
  if (!sound) {
    log.refuse("a step", "its input is not well formed");
    return false;
  }
  // Controls that the game has called since the last step have acted already.
  const auto called = static_cast<std::ptrdiff_t>(controls_applied_);
  const auto is_same_call = [](const Control& live, Control stored) {
    stored.events_before = live.events_before;
    return live == stored;
  };
  const auto applied = static_cast<std::ptrdiff_t>(events_applied_);
  if (events_applied_ > given.events.size() || controls_applied_ > given.controls.size() ||
      !std::equal(step_input.events.begin(), step_input.events.begin() + applied,
                  given.events.begin()) ||
      !std::equal(step_input.controls.begin(), step_input.controls.begin() + called,
                  given.controls.begin(), is_same_call)) {
    log.refuse("a step", "controls were called since the last step that its input does not have");
    return false;
  }
  step_input = given;
  return true;
}

bool Engine::submit(const Control& control) {
  if (in_step) return apply(control);
  if (const auto taken = network ? submit_in_network(control) : std::nullopt) return *taken;
  // The game's setup must find its actions and its local clocks as it left them. The source's
  // first input does the same again, which changes nothing.
  const bool is_of_local_clock =
      control.kind >= Control::Kind::SetClockScale && control.kind <= Control::Kind::SetClockParent;
  const bool is_setup =
      control.kind == Control::Kind::DefineAction || (is_of_local_clock && clock.steps() == 0);
  if (step_source) return !is_setup || apply(control);
  const bool ends_something =
      control.kind == Control::Kind::Unblock || control.kind == Control::Kind::EndEffect;
  if (step_input.controls.size() >= max_controls && !ends_something) {
    log.refuse("a control", "max_controls are waiting for a step");
    return false;
  }
  if (control.kind >= Control::Kind::Block && !devices_differ_) {
    // Events that the frame view has seen came before this call, and steps must agree.
    feed_.take(std::numeric_limits<double>::infinity(), step_input.events);
  }
  apply_events(step_input.events.size());
  if (!apply(control)) return false;
  step_input.controls.emplace_back(control).events_before =
      static_cast<std::uint32_t>(events_applied_);
  ++controls_applied_;
  return true;
}

TAKT_COLD bool Engine::apply(const Control& control) {
  const bool is_effect =
      control.kind == Control::Kind::HitStop || control.kind == Control::Kind::SlowMotion;
  if (is_effect && clock.effects().size() >= max_effects) {
    log.refuse("an effect", "max_effects are live already");
    return false;
  }
  switch (control.kind) {
    case Control::Kind::SetScale:
      if (!log.accepts("set_scale", control.value)) return false;
      clock.set_scale(std::min(control.value, max_scale) + 0.0);  // never -0
      return true;
    case Control::Kind::SetStepRate:
      clock.set_step_rate(static_cast<int>(
          std::fmin(std::fmax(control.value, min_step_rate), double{max_step_rate})));
      real.state.fixed = real.state.current = clock.steps_clock.fixed;
      return true;
    case Control::Kind::HitStop:
      if (!log.accepts("hit_stop", control.seconds)) return false;
      clock.hit_stop(control.seconds);
      return true;
    case Control::Kind::SlowMotion:
      for (const double value : {control.value, control.seconds, control.second_value}) {
        if (!log.accepts("slow_motion", value)) return false;
      }
      clock.slow_motion(std::min(control.value, max_scale), control.seconds, control.second_value);
      return true;
    case Control::Kind::EndEffect:
      return clock.end_effect(control.id);
    case Control::Kind::SetClockScale:
    case Control::Kind::PauseClock:
    case Control::Kind::HitStopClock:
    case Control::Kind::SetClockParent:
      return apply_to_local_clock(control);
    case Control::Kind::Block:
      step_view.block();
      break;
    case Control::Kind::Unblock:
      if (!step_view.is_blocked()) {
        log.refuse("unblock", "input is not blocked");
        return false;
      }
      step_view.unblock();

      break;
    case Control::Kind::JoinNetwork:
    case Control::Kind::LeaveNetwork:
      return apply_to_network(control);
    case Control::Kind::Message:
      return true;
    default:
      return actions.apply(control, is_rerun ? Reach::Step : Reach::Both);
  }
  actions.follow_change(true);
  is_rerun ? show_input() : update_frame_view();
  return true;
}

}  // namespace takt::detail
