// The part of `Core` that takes predicted steps back, runs them again, and confirms them.

#include <algorithm>

#include "context/core.hpp"
#include "support/assert.hpp"
#include "support/scope_exit.hpp"

namespace takt::detail {

void Core::set_predicting(bool predicts) {
  prediction.is_on = predicts;
  if (!predicts) confirm_steps(prediction.unconfirmed, nullptr);
  task_runner.refusal = predicts ? "a coroutine cannot be rolled back; named timers can" : nullptr;
}

// Unlike a restore, this is no jump: the same game goes on, so the frontend has nothing to mend.
void Core::go_to(const Snapshot& snapshot) {
  if (const Refusal flaw = put_back_with_owners(snapshot, true))
    log.write("a rollback is not exact: " + *flaw);
  frontend_is_behind = true;
  unseen_events_.clear();
  show();
}

void Core::take_back(std::size_t steps, const Snapshot& before) {
  TAKT_ASSERT(steps <= prediction.unconfirmed && !in_step);
  go_to(before);
  prediction.unconfirmed -= steps;
  prediction.moment -= steps;
  std::erase_if(prediction.calls,
                [&](const Prediction::Call& call) { return call.moment > prediction.moment; });
  cue_board.take_back(prediction.moment);
  rumble_board.take_back(prediction.moment);
  observers.tell(&Observer::steps_taken_back, steps);
}

void Core::confirm_steps(std::size_t steps, const Snapshot* before_the_rest) {
  TAKT_ASSERT(steps <= prediction.unconfirmed);
  prediction.unconfirmed -= steps;
  prediction.confirmed_state = prediction.unconfirmed > 0 ? before_the_rest : nullptr;
  if (steps == 0) return;
  observers.tell(&Observer::steps_confirmed, steps);
  std::vector<Prediction::Call>& calls = prediction.calls;
  const auto rest = std::ranges::find_if(calls, [&](const Prediction::Call& call) {
    return call.moment > prediction.moment - prediction.unconfirmed;
  });
  std::for_each(calls.begin(), rest, [](const Prediction::Call& call) { call.callback({}); });
  calls.erase(calls.begin(), rest);
}

Refusal Core::look_at(const Snapshot* past, const std::function<Refusal()>& look) {
  if (!past) return look();
  Snapshot present;
  if (Refusal error = copy_into(present, false)) return error;
  go_to(*past);
  const ScopeExit back([&] { go_to(present), follow_simulation(); });
  return look();
}

Refusal Core::write_confirmed_game(std::span<const std::uint8_t>& bytes) {
  return look_at(in_step ? nullptr : prediction.confirmed_state,
                 [&] { return write_saved_game(Purpose::Saving, bytes); });
}

}  // namespace takt::detail
