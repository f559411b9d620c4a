#include "takt/context.hpp"

#include "context/engine.hpp"

namespace takt {

ContextRef::ContextRef(Context& context)
    : share_(context.engine_), engine_(context.engine_.get()) {}

Context* ContextRef::get() const { return share_.expired() ? nullptr : engine_->context; }

Context::Context(Options options)
    : engine_(std::make_shared<detail::Engine>(std::move(options))),
      time(engine_->time),
      input(engine_->input),
      events(engine_->events),
      loops(engine_->loops),
      tasks(engine_->tasks),
      actions(engine_->actions.first),
      state(engine_->state) {
  engine_->context = this;
}

Context::Context(Context&& other) noexcept
    : engine_(std::move(other.engine_)),
      time(other.time),
      input(other.input),
      events(other.events),
      loops(other.loops),
      tasks(other.tasks),
      actions(other.actions),
      state(other.state) {
  if (engine_) engine_->context = this;
}

Context::~Context() {
  if (engine_) engine_->outlive_context(std::move(engine_));
}

Context& Context::operator=(Context&& other) noexcept {
  if (this != &other) {
    // References cannot be assigned, but an object of a final class can be made anew.
    std::destroy_at(this);
    std::construct_at(this, std::move(other));
  }
  return *this;
}

void Context::advance(StepFunction step) { engine_->advance(step); }
void Context::advance(Duration real_time, StepFunction step) {
  engine_->advance(real_time.seconds, step);
}
void Context::tick(StepFunction step) { engine_->tick(nullptr, step); }
void Context::tick(const StepInput& step_input, StepFunction step) {
  engine_->tick(&step_input, step);
}
bool Context::step(const StepInput& step_input, StepFunction step) {
  return engine_->step_alone(step_input, step);
}

void Context::set_step_source(StepSource source) { engine_->step_source = std::move(source); }

bool Context::has_step_source() const { return engine_->step_source || engine_->network; }
void Context::add_observer(Observer& observer) { engine_->observers.add(observer); }
void Context::remove_observer(Observer& observer) { engine_->observers.remove(observer); }
void Context::return_to_devices() { engine_->return_to_devices(); }

void Context::keep_in_place(const std::function<void(Archive&)>& transfer) {
  engine_->pass_reading(Reading::Kept, transfer);
}

bool Context::is_rerun() const { return engine_->is_rerun; }

bool Context::save(Snapshot& snapshot) { return engine_->save(snapshot); }

bool Context::restore(const Snapshot& snapshot) {
  const bool restored = engine_->restore(snapshot);
  if (restored && !in_step()) engine_->observers.tell(&Observer::state_replaced);
  return restored;
}

std::uint64_t Context::hash() const { return engine_->hash(); }

bool Context::in_step() const { return engine_->in_step; }

const StepInput& Context::step_input() const { return engine_->step_input; }

void Context::log(std::string_view message) const { engine_->log.write(message); }

}  // namespace takt
