#pragma once

#include <vector>

#include "actions/action_view.hpp"
#include "input/input_view.hpp"
#include "time/game_clock.hpp"

namespace takt::detail {

/// What a live step can read of the frontend, though it is not in that step's input: the actions of
/// UI contexts, and in `raw()`, the presses that a menu hides. A game whose menu runs in its steps
/// sees each of those once, and they reach no state, no file and no other machine.
class StepAside {
 public:
  explicit StepAside(const GameClock& clock) : clock_(clock) {}

  /// Between steps.
  void add_hidden(const Event& event);
  /// Takes the UI actions of an edge that the frame view has been given.
  void add(const Rules& rules, std::size_t person, std::uint16_t input, ActionInput::Change change,
           std::span<const Hold> edge);
  /// Between steps, before presses are added to `actions`.
  void open(const Rules& rules);

  /// Before the simulation takes `input`. `is_hiding` is whether a menu hides presses now.
  void show_keys(const InputView& simulated, const StepInput& input, bool is_hiding);
  void show_actions(const Rules& rules);

  /// Whether this step's `raw()` is `keys` and `events`, and not the simulation's own.
  [[nodiscard]] bool has_keys() const { return has_keys_; }
  /// Whether it may hold a press, and so needs its release even from a pause.
  [[nodiscard]] bool may_hold_keys() const { return has_keys_ || !hidden_.empty(); }
  /// For a step that is not live.
  void drop_keys() {
    hidden_.clear();
    has_keys_ = false;
  }

  InputView keys;
  std::vector<Event> events;
  ActionView actions;  ///< By person.

 private:
  const GameClock& clock_;
  std::vector<Event> hidden_;
  std::vector<Hold> edge_;  // kept for its memory
  bool has_keys_ = false;
};

}  // namespace takt::detail
