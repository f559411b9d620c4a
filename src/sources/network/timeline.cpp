#include "sources/network/timeline.hpp"

#include <algorithm>

namespace takt::detail {

Timeline::Timeline(std::uint64_t window, std::uint64_t start)
    : steps(start),
      ended(start),
      confirmed(start),
      furthest_(start),
      recent_(static_cast<std::size_t>(window) + 1) {}

void Timeline::note_news(Roster& roster) {
  if (const std::uint64_t news = std::exchange(roster.earliest_news, none); news < steps)
    first_wrong_ = std::min(first_wrong_, news);
}

void Timeline::confirm(Core& core, Roster& roster) {
  note_news(roster);
  const std::uint64_t before =
      std::exchange(confirmed, std::min({roster.known_steps(), first_wrong_, ended}));
  roster.confirmed_steps = confirmed;
  if (core.prediction.is_on)
    core.confirm_steps(static_cast<std::size_t>(confirmed - before), &slot(confirmed).snapshot);
}

void Timeline::take_back_wrong(Core& core) {
  if (first_wrong_ >= steps) return;
  core.take_back(static_cast<std::size_t>(steps - first_wrong_), slot(first_wrong_).snapshot);
  steps = ended = restored_ = std::exchange(first_wrong_, none);
}

void Timeline::take_back_unconfirmed(Core& core) {
  if (!core.prediction.is_on) return;
  first_wrong_ = confirmed;
  take_back_wrong(core);
  core.confirm_steps(0, nullptr);
}

bool Timeline::keep_state(Core& core, bool is_needed) {
  constexpr std::size_t most_small_bytes = 64 << 10;
  if (!core.prediction.is_on || std::exchange(restored_, none) == steps) return true;
  Kept& own = slot(steps);
  if (own.step < steps && is_small_) {
    Kept& older = older_[own.step % older_.size()];
    if (older.step == none || older.step <= held_after_) std::swap(own, older);
  }
  own.step = none;
  if (!is_needed && !is_small_) return true;
  if (const Refusal cause = core.copy_into(own.snapshot, false)) {
    if (is_needed && !std::exchange(has_logged_, true)) core.log.refuse("a prediction", *cause);
    return !is_needed;
  }
  own.step = steps;
  is_small_ = Core::size_of(own.snapshot) <= most_small_bytes;
  return true;
}

bool Timeline::begin_step(Core& core, Roster& roster, StepInput& input) {
  note_news(roster);
  if (!keep_state(core, steps >= roster.known_steps())) return false;
  // The frame shows each turn once, whichever run of its step first has it.
  roster.add_input(steps, input, [&](const StepInput& turn, const Refusal& damage) {
    if (damage && !std::exchange(has_logged_, true))
      core.log.write("another machine's turn is left out: " + *damage);
    if (!turn.empty()) core.frontend.input.show_others(turn);
  });
  furthest_ = std::max(furthest_, ++steps);
  return true;
}

const Snapshot* Timeline::state_after(std::uint64_t step) const {
  for (const Kept* kept : {&recent_[step % recent_.size()], &older_[step % older_.size()]}) {
    if (kept->step == step && step <= confirmed) return &kept->snapshot;
  }
  return nullptr;
}

}  // namespace takt::detail
