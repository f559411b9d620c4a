#include "frontend/step_aside.hpp"

#include "simulation/simulated_input.hpp"
#include "takt/detail/inlining.hpp"
#include "takt/input/event_queue.hpp"

namespace takt::detail {

void StepAside::add_hidden(const Event& event) {
  if (hidden_.size() < max_queued_events) hidden_.emplace_back(event).time = 0;
}

TAKT_COLD void StepAside::add(const Rules& rules, std::size_t person, std::uint16_t input,
                              ActionInput::Change change, std::span<const Hold> edge) {
  const Rivals rivals(rules, person, edge);
  edge_.clear();
  for (const Hold& hold : edge) {
    const bool is_ui = rules.gates.settings(rules.catalog[hold.action].context).ui;
    if (is_ui && rivals.passage(hold).reason != Reason::LostToChord) edge_.push_back(hold);
  }
  actions.apply(rules, person, input, change, edge_);
}

TAKT_COLD void StepAside::open(const Rules& rules) {
  if (!actions.is_open()) actions.open(rules, step_times(clock_, actions.times.now));
}

TAKT_COLD void StepAside::show_actions(const Rules& rules) {
  open(rules);
  actions.close(rules);
}

void StepAside::show_keys(const InputView& simulated, const StepInput& input, bool is_hiding) {
  const bool had_keys = std::exchange(has_keys_, is_hiding || !hidden_.empty());
  if (!has_keys_) return;
  if (!had_keys) keys = simulated;
  events = hidden_;
  events.insert(events.end(), input.events.begin(), input.events.end());
  hidden_.clear();
  keys.open(clock_.steps_clock);
  for (Event& event : events) keys.apply(event);
  keys.close();
}

}  // namespace takt::detail
