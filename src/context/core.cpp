// The part of `Core` that runs frames and steps.

#include "context/core.hpp"

#include <algorithm>
#include <limits>

#include "context/loader.hpp"
#include "context/mod_side.hpp"
#include "support/assert.hpp"
#include "support/scope_exit.hpp"
#include "takt/detail/inlining.hpp"

namespace takt::detail {

std::shared_ptr<Core> Core::make(Options options) {
  auto core = std::make_shared<Core>(std::move(options));
  core->timers.self = std::shared_ptr<Timers>(core, &core->timers);
  return core;
}

Core::Core(Options options)
    : log(std::move(options.log)),
      frontend(*catalog, simulation.clock, log, std::move(options.wall_clock)),
      first_step_rate_(options.step_rate) {
  simulation.input.fit();
  time.set_step_rate(options.step_rate);
  frontend.driver.smoothing = options.smoothing;
  const double budget = options.fast_forward_budget.seconds;
  frontend.driver.budget =
      log.accepts("fast_forward_budget", budget) ? budget : Options{}.fast_forward_budget.seconds;
  frontend.real.filter = [this](double seconds) {
    if (observers.empty()) return seconds;
    auto microseconds = static_cast<std::uint32_t>(std::min(seconds * 1e6, 4e9));
    pass_reading(Reading::Clock, [&](Archive& archive) { archive(microseconds); });
    return microseconds / 1e6;
  };
  loops.ticked_ = [this](std::string_view id, double seconds) {
    observers.tell(&Observer::after_loop_tick, id, seconds);
  };
  show();
}

Core::~Core() {
  do end_callbacks();
  while (tasks.count() > 0);
}

// While what they hold can still call the context's parts.
void Core::end_callbacks() {
  tasks.clear();
  timers.erase_all();
  if (mods) mods->timers.erase_all();
}

void Core::outlive_context(std::shared_ptr<Core>&& share) {
  context = nullptr;
  prediction.confirmed_state = nullptr;
  source_ = &live_;  // whoever has set another can no longer take it back
  end_callbacks();
  if (is_running()) {
    own_share_ = std::move(share);
  } else if (task_runner.is_busy()) {
    task_runner.keep_while_busy(std::move(share));
  } else if (mods && mods->task_runner.is_busy()) {
    mods->task_runner.keep_while_busy(std::move(share));
  }
}

void Core::set_source(InputSource* source) {
  const bool was_live = calls() == InputSource::Calls::Carried;
  source_ = source ? source : &live_;
  is_setting_up = source != nullptr;
  if (!was_live && calls() == InputSource::Calls::Carried) share_contexts();
}

void Core::set_step_source(StepSource next) {
  if (!is_live() && source_ != &given_) {
    if (next) log.refuse("set_step_source", "the context's steps come from elsewhere already");
    return;
  }
  given_.next = std::move(next);
  set_source(given_.next ? &given_ : nullptr);
}

bool Core::repeats_the_past() const {
  if (in_step && step_kind >= StepKind::Skipped) return true;
  // Between the steps of a replay of steps, it is the viewer who calls.
  return source_->is_replay() && (in_step || calls() == InputSource::Calls::Carried);
}

void Core::pass_reading(Reading reading, const std::function<void(Archive&)>& transfer) {
  if (observers.empty()) return;
  SceneScope scope(*this);
  reading_.clear();
  {
    Archive live(reading_, &scope);
    transfer(live);
  }
  source_->supply_reading(reading, reading_);
  observers.tell(&Observer::on_reading, reading, reading_);
  Archive kept(Pass::Read, reading_, &scope);
  transfer(kept);
  if (!kept.require(kept.unread().empty(), "there is more"))
    log.write("keep: the value that was kept here is of another type");
}

bool Core::may_begin_frame(const char* call) const {
  if (is_running()) log.refuse(call, "a frame is running already");
  return !is_running();
}

void Core::advance(StepFunction step) {
  if (may_begin_frame("advance"))
    run_frame(FrameInput::Kind::Wall, frontend.real.take_wall_time(), nullptr, step);
}

void Core::advance(double seconds, StepFunction step) {
  if (!may_begin_frame("advance") || !log.accepts("advance", seconds)) return;
  frontend.real.forget_wall_time();
  run_frame(FrameInput::Kind::Given, seconds, nullptr, step);
}

void Core::tick(const StepInput* given, StepFunction step) {
  if (given && prediction.is_on)
    return log.refuse("tick", "a rollback game has only its own steps");
  if (may_begin_frame("tick")) run_frame(FrameInput::Kind::Tick, 0, given, step);
}

TAKT_FLAT void Core::run_frame(FrameInput::Kind kind, double seconds, const StepInput* given,
                               StepFunction step) {
  in_frame_ = true;
  is_setting_up = false;
  frontend.take_frame(kind, seconds);
  source_->supply_frame(frontend.frame);
  const bool feeds_steps = !given && source_->uses_devices();
  const ScopeExit end([&] {
    end_frame(feeds_steps);
    if (own_share_) std::exchange(own_share_, nullptr).reset();
  });
  begin_frame(feeds_steps);
  if (prediction.is_on) run_steps_again(step);

  FrameDriver& driver = frontend.driver;
  const bool by_hand = frontend.frame.kind == FrameInput::Kind::Tick;
  if (!by_hand) driver.bank_frame(frontend.frame.kind == FrameInput::Kind::Wall);
  double until = std::numeric_limits<double>::infinity();
  for (bool is_due = by_hand ? !driver.is_paused() : driver.next_step(until); is_due;
       is_due = !by_hand && driver.next_step(until)) {
    if (!run_next_step(by_hand ? given : nullptr, until, step)) return driver.miss_step();
  }
}

TAKT_COLD void Core::run_steps_again(StepFunction step) {
  while (context && source_->take_rerun(step_input)) run_step(StepKind::Rerun, step);
  if (frontend_is_behind) follow_simulation();
}

void Core::begin_frame(bool feeds_steps) {
  cue_board.begin_frame();
  rumble_board.begin_frame();
  observers.tell(&Observer::before_frame, frontend.frame);
  frontend.begin_frame();
  timers.begin_frame();
  if (mods) mods->timers.begin_frame();
  if (frontend_is_behind) follow_simulation();
  if (feeds_steps) frontend.input.align(simulation.input);
  {
    const ScopeExit tell([&] { observers.tell(&Observer::after_events, frontend.first_private); });
    frontend.hear_events();
  }
  frontend.input.settle();
  timers.fire_real();
  if (mods) mods->timers.fire_real();
}

void Core::end_frame(bool feeds_steps) {
  if (!feeds_steps) frontend.input.drop_waiting();
  if (frontend.driver.is_held()) {
    timers.clear_step_view();
    if (mods) mods->timers.clear_step_view();
  } else if (!frontend_is_behind && source_->is_settled()) {
    frontend.input.follow_toggles(simulation.input);
  }
  if (!rumble_board.is_idle()) {
    rumble_board.end_frame(prediction.moment, prediction.moment - prediction.unconfirmed);
    play_rumbles();
  }
  frontend.end_frame();
  observers.tell(&Observer::after_frame);
  cue_board.end_frame(prediction.moment, prediction.moment - prediction.unconfirmed);
  in_frame_ = false;
}

bool Core::run_next_step(const StepInput* given, double until, StepFunction step) {
  if (!context) return false;
  if (frontend_is_behind) follow_simulation();
  if (mods_are_behind_ && !given && calls() == InputSource::Calls::Carried) send_mods_effects();
  std::optional<StepKind> kind = StepKind::Supplied;
  if (!given) kind = source_->take_step(until, step_input);
  if (!kind || (given && !take_given(*given, step_input, log))) return false;
  run_step(*kind, step);
  return true;
}

bool Core::step_alone(const StepInput& given, StepFunction step) {
  const bool is_rerun = simulation.clock.steps() < furthest_step_;
  return step_alone(given, is_rerun ? StepKind::Rerun : StepKind::Supplied, step);
}

bool Core::step_alone(const StepInput& given, StepKind kind, StepFunction step) {
  if (prediction.is_on) return log.refuse("step", "a rollback game has only its own steps"), false;
  if (!may_begin_frame("step") || !take_given(given, step_input, log)) return false;
  // Presses that wait while old steps are run again are for the live step that follows those.
  kind == StepKind::Rerun ? frontend.input.note_jump() : frontend.input.drop_waiting();
  is_setting_up = false;
  const ScopeExit end([this] { std::exchange(own_share_, nullptr).reset(); });
  run_step(kind, step);
  return true;
}

void Core::run_step(StepKind kind, StepFunction step) {
  TAKT_ASSERT(!in_step);
  observers.tell(&Observer::between_steps);
  PlayerInput& people = frontend.input;
  waiting_calls.carry_into(step_input);
  if (kind == StepKind::Live) {
    people.aside.show_keys(simulation.input.keys, step_input,
                           people.hidden() != EventRelay::Hidden::None);
  } else if (kind != StepKind::Rerun) {
    people.aside.drop_keys();
  }
  if (kind != StepKind::Rerun && people.menus().has_ui()) people.aside.show_actions(people.rules());

  const bool changes_setup = !step_input.commands.empty() || simulation.input.has_preview();
  simulation.begin_step(step_input);
  if (kind != StepKind::Rerun) furthest_step_ = simulation.clock.steps();
  ModSide* const stepping_mods = kind != StepKind::Rerun ? mods.get() : nullptr;
  if (stepping_mods) stepping_mods->clock.follow(simulation.clock);
  ++prediction.moment;
  if (prediction.is_on) ++prediction.unconfirmed;
  if (in_frame_ && kind != StepKind::Rerun) frontend.driver.count_step();
  if (!unseen_events_.empty())
    unseen_events_.insert(unseen_events_.end(), step_input.events.begin(), step_input.events.end());

  in_step = true;
  step_kind = kind;
  ++step_serial_;
  changes_setup ? follow_simulation() : show();
  bool has_run = false;
  const ScopeExit end([&] { end_step(has_run); });
  observers.tell(&Observer::before_step, step_input);
  timers.fire_stepped(!reaches_frontend());
  if (context) task_runner.poll();
  if (stepping_mods) {
    in_mods_callback = true;
    stepping_mods->timers.fire_stepped(!reaches_frontend());
    if (context) stepping_mods->task_runner.poll();
    in_mods_callback = false;
  }
  has_run = true;
  if (context) step();
  timers.tidy();
  observers.tell(&Observer::after_step);
}

void Core::end_step(bool has_run) {
  timers.end_step(has_run);
  if (mods && step_kind != StepKind::Rerun) mods->timers.end_step(has_run);
  if (has_run) {
    state.just_loaded_ = false;
    unseen_events_.clear();
  } else {
    simulation.input.keep_edges();
    if (unseen_events_.empty()) unseen_events_ = step_input.events;
  }
  step_input.clear();
  in_step = in_mods_callback = false;
  show();
  if (!mods_calls_.empty()) make_mods_calls();
  if (jump_after_step_.index() != 0) jump_after_step();
}

}  // namespace takt::detail
