// The part of `Engine` that takes controls, and applies them.

#include <algorithm>
#include <cmath>
#include <limits>

#include "context/engine.hpp"

namespace takt::detail {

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
      follow_step_rate();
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

// The frame view hears only of where steps end up, and nothing of a rollback on the way.
TAKT_COLD void Engine::update_frame_view() {
  frame_is_behind_ = false;
  events.blank_.blocked = step_view.is_blocked() || local_blocks_ > 0;
  frame_view.set_blocked(events.blank_.blocked);
  actions.follow_change(false);
  show_input();
}

}  // namespace takt::detail
