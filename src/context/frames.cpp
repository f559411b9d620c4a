// The part of `Engine` that runs a frame.

#include <limits>

#include "context/engine.hpp"
#include "schedule/scope_exit.hpp"

namespace takt::detail {

Engine::Engine(Options options) : log(std::move(options.log)), real(std::move(options.wall_clock)) {
  time.set_step_rate(options.step_rate);
  driver.smoothing = options.smoothing;
  const double budget = options.fast_forward_budget.seconds;
  driver.budget =
      log.accepts("fast_forward_budget", budget) ? budget : Options{}.fast_forward_budget.seconds;
  show_input();
}

// Callbacks go first, while their captures can still call the context.
Engine::~Engine() { timers->erase_all(); }

void Engine::advance(std::optional<double> seconds, StepFunction step) {
  if (!may_begin_frame("advance") || (seconds && !log.accepts("advance", *seconds))) return;
  if (seconds) {
    real.advance_by(real.state.length(*seconds));
  } else {
    real.advance_by_wall();
  }
  const ScopeExit end([this] { end_frame(); });
  begin_frame(false);
  driver.bank_frame(!seconds);
  while (const auto until = driver.next_step()) {
    if (!run_next_step(nullptr, *until, step)) return driver.miss_step();
  }
}

void Engine::tick(const StepInput* given, StepFunction step) {
  if (!may_begin_frame("tick")) return;
  real.add(clock.steps_clock.fixed.step);
  const ScopeExit end([this] { end_frame(); });
  begin_frame(true);
  if (!driver.is_paused()) run_next_step(given, std::numeric_limits<double>::infinity(), step);
}

bool Engine::run_next_step(const StepInput* given, double until, StepFunction step) {
  if (!context) return false;
  if (!given && !step_source) {
    take_live_events(until);
    run_step(step, false);
    return true;
  }
  feed_.drop();
  if (!given) given = step_source();
  if (!given || !adopt(*given)) return false;
  run_step(step, true);
  return true;
}

bool Engine::step_alone(const StepInput& given, StepFunction step) {
  if (!may_begin_frame("step") || !adopt(given)) return false;
  run_step(step, true);
  return true;
}

bool Engine::may_begin_frame(const char* call) const {
  if (in_frame_ || in_step) log.refuse(call, "a frame is running already");
  return !in_frame_ && !in_step;
}

void Engine::begin_frame(bool by_hand) {
  in_frame_ = true;
  driver.begin_frame(by_hand);
  timers->begin_frame();
  if (frame_is_behind_) update_frame_view();

  take_events();
  actions.settle(false);
  timers->fire_real();
}

void Engine::take_events() {
  feed_.begin_frame();
  frame_view.open(real.state);
  actions.open(false);
  actions.settle(false);
  events.take(frame_events_);
  const auto admit = [this](Event& event) {
    if (!feed_.withholds(event, input.is_private())) feed_.add(event);
    frame_view.apply(event);
    actions.apply(false, event);
  };
  const auto show_anew = [this] {
    ++frame_serial_;
    show_input();
  };
  if (input.listeners_.empty() && unheard_.empty()) {
    for (Event& event : frame_events_) admit(event);
    return show_anew();
  }
  // If a listener throws, the rest are left for the next frame.
  unheard_.insert(unheard_.begin(), frame_events_.rbegin(), frame_events_.rend());
  frame_events_.clear();
  for (show_anew(); !unheard_.empty(); show_anew()) {
    Event event = unheard_.back();
    unheard_.pop_back();
    Verdict verdict = Verdict::Take;
    const ScopeExit admit_rest([&] {
      event.quiet = event.quiet || verdict == Verdict::Quiet;
      const bool stays =
          verdict == Verdict::Pass ||
          (event.quiet && (event.type == EventType::Down || event.type == EventType::PadAxis));
      if (stays || frame_view.reduce_to_release(event)) admit(frame_events_.emplace_back(event));
    });
    verdict = input.offer(event);
  }
}

void Engine::end_frame() {
  if (driver.is_held()) timers->clear_step_view();
  if (!driver.is_held() && feed_.is_empty() && !step_view.is_open() && !frame_is_behind_)
    actions.follow_toggles();
  actions.close(false);
  frame_view.close();
  driver.end_frame();
  in_frame_ = false;
}

void Engine::show_input() {
  actions.show(in_step);
  if (in_step) {
    input.show(step_view, step_input.events, true, step_serial_);
  } else {
    input.show(frame_view, frame_events_, false, frame_serial_);
  }
}

}  // namespace takt::detail
