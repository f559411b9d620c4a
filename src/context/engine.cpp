#include "context/engine.hpp"

#include <algorithm>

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

Engine::~Engine() {
  do end_callbacks();
  while (task_runner.count() > 0);
}

// While what they hold can still call the engine.
void Engine::end_callbacks() {
  task_runner.clear();
  timers->erase_all();
}

void Engine::outlive_context(std::shared_ptr<Engine>&& share) {
  context = nullptr;
  end_callbacks();
  if (in_frame_ || in_step) {
    own_share_ = std::move(share);
  } else if (task_runner.is_busy()) {
    task_runner.keep_while_busy(std::move(share));
  }
}

void Engine::pass_reading(Reading reading, const std::function<void(Archive&)>& transfer) {
  if (observers.empty()) return;
  reading_.clear();
  {
    Archive live = Archive::writing(reading_, this);
    transfer(live);
  }
  observers.tell(&Observer::on_reading, reading, reading_);
  Archive kept = Archive::reading(reading_, this);
  transfer(kept);
  if (!kept.require(kept.unread().empty(), "there is more"))
    log.write("keep: the value that was kept here is of another type");
}

}  // namespace takt::detail
