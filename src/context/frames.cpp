// The part of `Engine` that runs a frame.

#include <algorithm>
#include <limits>

#include "context/engine.hpp"
#include "input/physical.hpp"
#include "schedule/scope_exit.hpp"

namespace takt::detail {

Engine::Engine(Options options) : log(std::move(options.log)), real(std::move(options.wall_clock)) {
  time.set_step_rate(options.step_rate);
  driver.smoothing = options.smoothing;
  const double budget = options.fast_forward_budget.seconds;
  driver.budget =
      log.accepts("fast_forward_budget", budget) ? budget : Options{}.fast_forward_budget.seconds;
  real.filter = [this](double seconds) {
    if (observers.empty()) return seconds;
    auto microseconds = static_cast<std::uint32_t>(std::min(seconds * 1e6, 4e9));
    pass_reading(Reading::Clock, [&](Archive& archive) { archive(microseconds); });
    return microseconds / 1e6;
  };
  loops.ticked_ = [this](std::string_view id, double seconds) {
    observers.tell(&Observer::after_loop_tick, id, seconds);
  };
  show_input();
}

// Tasks and callbacks go first, while what they hold can still call the context.
Engine::~Engine() {
  do {
    task_runner.clear();
    timers->erase_all();
  } while (task_runner.count() > 0);
}

void Engine::advance(std::optional<double> seconds, StepFunction step) {
  if (!may_begin_frame("advance") || (seconds && !log.accepts("advance", *seconds))) return;
  if (!seconds) return run_frame(FrameInput::Kind::Wall, real.take_wall_time(), nullptr, step);
  real.forget_wall_time();
  run_frame(FrameInput::Kind::Given, *seconds, nullptr, step);
}

void Engine::tick(const StepInput* given, StepFunction step) {
  if (may_begin_frame("tick")) run_frame(FrameInput::Kind::Tick, 0, given, step);
}

void Engine::run_frame(FrameInput::Kind kind, double seconds, const StepInput* given,
                       StepFunction step) {
  in_frame_ = true;
  const ScopeExit end([this] { end_frame(); });
  frame_.kind = kind;
  frame_.seconds = seconds;
  events.take(frame_.events);
  if (input.is_private()) std::for_each(frame_.events.begin(), frame_.events.end(), keep_secret);
  observers.tell(&Observer::before_frame, frame_);
  begin_frame();

  if (frame_.kind == FrameInput::Kind::Tick) {
    if (!driver.is_paused()) run_next_step(given, std::numeric_limits<double>::infinity(), step);
    return;
  }
  driver.bank_frame(frame_.kind == FrameInput::Kind::Wall);
  while (const auto until = driver.next_step()) {
    if (!run_next_step(nullptr, *until, step)) return driver.miss_step();
  }
}

bool Engine::run_next_step(const StepInput* given, double until, StepFunction step) {
  if (!context) return false;
  if (network && !given) {
    feed_.drop();
    const auto called = static_cast<std::ptrdiff_t>(step_input.controls.size());
    if (!network->take_step(step_input.controls)) return false;
    std::for_each(step_input.controls.begin() + called, step_input.controls.end(),
                  [&](Control& each) {
                    each.events_before = static_cast<std::uint32_t>(step_input.events.size());
                  });
    run_step(step, true);
    return true;
  }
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

void Engine::begin_frame() {
  const bool by_hand = frame_.kind == FrameInput::Kind::Tick;
  real.state.advance(by_hand ? clock.steps_clock.fixed.step : real.state.length(frame_.seconds));
  if (!by_hand) real.runs_within_frame = frame_.kind == FrameInput::Kind::Wall;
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

  const auto admit = [this](Event& event) {
    const bool is_withheld = privacy_.withholds(event);
    if (!is_withheld && !network) feed_.add(event);
    frame_view.apply(event);
    is_withheld ? actions.apply_unheard(event) : actions.apply(false, event);
  };
  const auto show_anew = [this] {
    ++frame_serial_;
    show_input();
  };
  const std::size_t count = frame_.events.size();
  std::size_t first_private = count;
  const ScopeExit tell([&] { observers.tell(&Observer::after_events, first_private); });
  if (input.listeners_.empty() && unheard_.empty()) {
    for (Event& event : frame_.events) admit(event);
    return show_anew();
  }
  // If a listener throws, the rest are left for the next frame.
  unheard_.insert(unheard_.begin(), frame_.events.rbegin(), frame_.events.rend());
  frame_.events.clear();
  for (show_anew(); !unheard_.empty(); show_anew()) {
    if (input.is_private()) {
      keep_secret(unheard_.back());
      first_private = std::min(first_private, count - std::min(count, unheard_.size()));
    }
    Event event = unheard_.back();
    unheard_.pop_back();
    Verdict verdict = Verdict::Take;
    const ScopeExit admit_rest([&] {
      event.quiet = event.quiet || verdict == Verdict::Quiet;
      const bool stays =
          verdict == Verdict::Pass ||
          (event.quiet && (event.type == EventType::Down || event.type == EventType::PadAxis));
      if (stays || frame_view.reduce_to_release(event)) admit(frame_.events.emplace_back(event));
    });
    verdict = input.offer(event);
  }
}

void Engine::end_frame() {
  if (driver.is_held()) timers->clear_step_view();
  if (!driver.is_held() && feed_.is_empty() && !step_view.is_open() && !frame_is_behind_ &&
      (!network || network->is_settled()))
    actions.follow_toggles();
  actions.close(false);
  frame_view.close();
  driver.end_frame();
  in_frame_ = false;
  observers.tell(&Observer::after_frame);
}

void Engine::pass_reading(Reading reading, const std::function<void(Archive&)>& transfer) {
  if (observers.empty()) return;
  reading_.clear();
  Archive live(&reading_, {}, this);
  transfer(live);
  observers.tell(&Observer::on_reading, reading, reading_);
  Archive kept(nullptr, reading_, this);
  transfer(kept);
  if (!kept.require(kept.unread().empty(), "there is more"))
    log.write("keep: the value that was kept here is of another type");
}

// The queue has followed the devices, and the frame view has not.
void Engine::return_to_devices() {
  if (actions.setup.is_networked && !network) submit({.kind = Control::Kind::LeaveNetwork});
  std::vector<Event> ends;
  for (unsigned index = Button::first_position; index < Button::count; ++index) {
    const Button button = Button::from_index(index);
    if (!is_physical(button) || !frame_view.buttons.has(button, Held) || events.is_down(button))
      continue;
    ends.push_back(button_event(EventType::Up, button, frame_view.buttons.track(button)->label));
    ends.back().cancelled = true;
    if (button.device() == Device::Mouse) ends.back().value = frame_view.mouse_position;
  }
  InputView at_rest;
  at_rest.mouse_position = frame_view.mouse_position;
  for (std::size_t pad = 0; pad < max_pads; ++pad) {
    if (events.pads_[pad].link != EventQueue::Link::Connected) continue;
    at_rest.connected_pads |= 1U << pad;
    at_rest.axes[pad] = events.pads_[pad].axes;
  }
  frame_view.append_moves_to(at_rest, ends);
  events.events_.insert(events.events_.begin(), ends.begin(), ends.end());
}

void Engine::show_input() {
  actions.show(in_step);
  if (in_step) {
    input.show(step_view, step_input.events, true, step_serial_);
  } else {
    input.show(frame_view, frame_.events, false, frame_serial_);
  }
}

}  // namespace takt::detail
