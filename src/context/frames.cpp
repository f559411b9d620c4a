// The part of `Engine` that runs a frame.

#include <algorithm>
#include <limits>

#include "context/engine.hpp"
#include "time/scope_exit.hpp"

namespace takt::detail {

void Engine::advance(StepFunction step) {
  if (may_begin_frame("advance"))
    run_frame(FrameInput::Kind::Wall, real.take_wall_time(), nullptr, step);
}

void Engine::advance(double seconds, StepFunction step) {
  if (!may_begin_frame("advance") || !log.accepts("advance", seconds)) return;
  real.forget_wall_time();
  run_frame(FrameInput::Kind::Given, seconds, nullptr, step);
}

void Engine::tick(const StepInput* given, StepFunction step) {
  if (may_begin_frame("tick")) run_frame(FrameInput::Kind::Tick, 0, given, step);
}

TAKT_FLAT void Engine::run_frame(FrameInput::Kind kind, double seconds, const StepInput* given,
                                 StepFunction step) {
  in_frame_ = true;
  const ScopeExit end([this] {
    end_frame();
    if (own_share_) std::exchange(own_share_, nullptr).reset();
  });
  frame_.kind = kind;
  frame_.seconds = seconds;
  events.take(frame_.events);
  if (input.is_private()) std::for_each(frame_.events.begin(), frame_.events.end(), keep_secret);
  observers.tell(&Observer::before_frame, frame_);
  begin_frame();

  const bool by_hand = frame_.kind == FrameInput::Kind::Tick;
  if (!by_hand) driver.bank_frame(frame_.kind == FrameInput::Kind::Wall);
  double until = std::numeric_limits<double>::infinity();
  for (bool is_due = by_hand ? !driver.is_paused() : driver.next_step(until); is_due;
       is_due = !by_hand && driver.next_step(until)) {
    if (!run_next_step(by_hand ? given : nullptr, until, step)) return driver.miss_step();
  }
}

bool Engine::run_next_step(const StepInput* given, double until, StepFunction step) {
  if (!context) return false;
  const bool is_live = !given && !step_source && !network;
  if (is_live) devices_differ_ ? take_events_after_jump() : feed_.take(until, step_input.events);
  if (!is_live && !take_given_input(given)) return false;
  run_step(step, !is_live);
  return true;
}

TAKT_COLD bool Engine::take_given_input(const StepInput* given) {
  feed_.drop();
  if (given || !network) {
    if (!given) given = step_source();
    return given && adopt(*given);
  }
  const std::size_t called = step_input.controls.size();
  if (!network->take_step(step_input.controls)) return false;
  for (Control& control : std::span(step_input.controls).subspan(called))
    control.events_before = static_cast<std::uint32_t>(step_input.events.size());
  return true;
}

bool Engine::step_alone(const StepInput& given, StepFunction step) {
  if (!may_begin_frame("step") || !adopt(given)) return false;
  const ScopeExit end([this] { std::exchange(own_share_, nullptr).reset(); });
  run_step(step, true);
  return true;
}

bool Engine::may_begin_frame(const char* call) const {
  if (in_frame_ || in_step) log.refuse(call, "a frame is running already");
  return !in_frame_ && !in_step;
}

void Engine::begin_frame() {
  const bool by_hand = frame_.kind == FrameInput::Kind::Tick;
  real.state.advance(by_hand ? clock.steps_clock.fixed.step : real.state.length(frame_.seconds));
  events.blank_.time = real.state.now.seconds();
  if (!by_hand) real.runs_within_frame = frame_.kind == FrameInput::Kind::Wall;
  driver.begin_frame(by_hand);
  timers->begin_frame();
  if (frame_is_behind_) update_frame_view();

  take_events();
  actions.settle(false);
  timers->fire_real();
}

void Engine::end_frame() {
  if (driver.is_held()) timers->clear_step_view();
  if (!driver.is_held() && feed_.is_empty() && !step_view.is_open() && !frame_is_behind_ &&
      (!network || network->is_settled()))
    actions.follow_toggles();
  actions.close(false);
  frame_view.close();
  driver.end_frame();
  observers.tell(&Observer::after_frame);
  in_frame_ = false;
}

}  // namespace takt::detail
