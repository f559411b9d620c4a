#include "takt/context.hpp"

#include "context/core.hpp"

namespace takt {

ContextRef::ContextRef(Context& context) : share_(context.core_), core_(context.core_.get()) {}

Context* ContextRef::get() const { return share_.expired() ? nullptr : core_->context; }

Context::Context(Options options)
    : core_(detail::Core::make(std::move(options))),
      time(core_->time),
      input(core_->input),
      events(core_->frontend.events),
      loops(core_->loops),
      tasks(core_->tasks),
      actions(core_->actions),
      state(core_->state),
      cues(core_->cues) {
  core_->context = this;
}

Context::Context(Context&& other) noexcept
    : core_(std::move(other.core_)),
      time(other.time),
      input(other.input),
      events(other.events),
      loops(other.loops),
      tasks(other.tasks),
      actions(other.actions),
      state(other.state),
      cues(other.cues) {
  if (core_) core_->context = this;
}

Context::~Context() {
  if (core_) core_->outlive_context(std::move(core_));
}

Context& Context::operator=(Context&& other) noexcept {
  if (this != &other) {
    // References cannot be assigned, but an object of a final class can be made anew.
    std::destroy_at(this);
    std::construct_at(this, std::move(other));
  }
  return *this;
}

void Context::advance(StepFunction step) { core_->advance(step); }
void Context::advance(Duration real_time, StepFunction step) {
  core_->advance(real_time.seconds, step);
}
void Context::tick(StepFunction step) { core_->tick(nullptr, step); }
void Context::tick(const StepInput& step_input, StepFunction step) {
  core_->tick(&step_input, step);
}
bool Context::step(const StepInput& step_input, StepFunction step) {
  return core_->step_alone(step_input, step);
}

void Context::set_step_source(StepSource source) { core_->set_step_source(std::move(source)); }

bool Context::has_step_source() const {
  return core_->calls() != detail::InputSource::Calls::Carried;
}
void Context::add_observer(Observer& observer) { core_->observers.add(observer); }
void Context::remove_observer(Observer& observer) { core_->observers.remove(observer); }

void Context::return_to_devices() {
  core_->frontend.return_to_devices();
  core_->frontend.input.note_jump();
}

void Context::keep_in_place(const std::function<void(Archive&)>& transfer) {
  core_->pass_reading(Reading::Kept, transfer);
}

bool Context::is_rerun() const { return in_step() && core_->step_kind == detail::StepKind::Rerun; }

Result Context::save(Snapshot& snapshot) { return core_->save(snapshot); }

Result Context::restore(const Snapshot& snapshot) { return core_->restore(snapshot); }

Result Context::reset() { return core_->reset(); }

std::uint64_t Context::hash() const { return core_->hash(); }

const NetworkGame* Context::network_game() const { return core_->network_game; }

bool Context::in_step() const { return core_->in_step; }

const StepInput& Context::step_input() const { return core_->step_input; }

void Context::log(std::string_view message) const { core_->log.write(message); }

}  // namespace takt
