// The part of `Engine` that runs a step from its input. Live play and replay both come this way.

#include <algorithm>

#include "context/engine.hpp"
#include "input/physical.hpp"
#include "time/scope_exit.hpp"

namespace takt::detail {

void Engine::run_step(StepFunction step, bool is_given) {
  is_rerun = !in_frame_ && clock.steps() < furthest_step_;
  is_rerun ? void(frame_is_behind_ = true) : void(furthest_step_ = clock.steps() + 1);
  devices_differ_ = devices_differ_ || is_given;
  apply_step_input();
  actions.close(true);
  step_view.close();
  clock.step();
  if (in_frame_) driver.count_step();

  in_step = true;
  ++shown_step_.serial;
  show_input();
  const ScopeExit end([this] {
    timers->end_step();
    step_input.events.clear();
    step_input.controls.clear();
    events_applied_ = controls_applied_ = 0;
    in_step = is_rerun = false;
    show_input();
    if (!restore_after_step_.empty() || !load_after_step_.empty()) jump_after_step();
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
  if (events_applied_ < end) apply_waiting_events(end);
}

TAKT_FLAT void Engine::apply_waiting_events(std::size_t end) {
  const std::size_t first = std::exchange(events_applied_, end);
  for (Event& event : std::span(step_input.events).subspan(first, end - first)) {
    actions.settle(true);
    apply_to_view(true, event);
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

}  // namespace takt::detail
