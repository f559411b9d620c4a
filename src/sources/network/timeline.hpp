#pragma once

#include "context/core.hpp"
#include "sources/network/roster.hpp"

namespace takt::detail {

/// Which steps of a network game have run here, which of those stand, and the snapshots to go back
/// to. Numbers count the steps that have run before a point.
class Timeline {
 public:
  static constexpr std::uint64_t none = Roster::none;

  Timeline() = default;
  Timeline(std::uint64_t window, std::uint64_t start);

  /// Confirms the steps whose input has come, unless they must run again.
  void confirm(Core& core, Roster& roster);
  /// Goes back to the first step that was predicted wrongly, if there is one.
  void take_back_wrong(Core& core);
  void take_back_unconfirmed(Core& core);
  [[nodiscard]] bool is_rerunning() const { return steps < furthest_; }
  /// Whether the next step is within `window` of those that are known to be right.
  [[nodiscard]] bool may_step(std::uint64_t known_steps, std::uint64_t window) const {
    return steps < std::min(known_steps, first_wrong_) + window;
  }
  /// False, and the step must wait for its input, if the state cannot be kept to come back to.
  [[nodiscard]] bool begin_step(Core& core, Roster& roster, StepInput& input);

  /// The state after a recent step that is confirmed, or null. Only small states are kept.
  [[nodiscard]] const Snapshot* state_after(std::uint64_t step) const;
  /// Those after `step` are not replaced by later ones any more.
  void hold_states_after(std::uint64_t step) { held_after_ = std::min(held_after_, step); }

  std::uint64_t steps = 0;
  std::uint64_t ended = 0;  ///< One less than `steps` while a step runs, or if it has thrown.
  std::uint64_t confirmed = 0;

 private:
  struct Kept {
    std::uint64_t step = none;
    Snapshot snapshot;
  };

  Kept& slot(std::uint64_t step) { return recent_[step % recent_.size()]; }
  /// Input that has come for a step that has run makes that step wrong.
  void note_news(Roster& roster);
  [[nodiscard]] bool keep_state(Core& core, bool is_needed);

  std::uint64_t furthest_ = 0;        // more than `steps` while those run again
  std::uint64_t first_wrong_ = none;  // the first that was predicted wrongly
  std::uint64_t restored_ = none;  // the same once it has gone back there, until that step begins
  std::vector<Kept> recent_{1};    // from before each predicted step
  std::array<Kept, 24> older_;     // for the report of a desync
  std::uint64_t held_after_ = none;
  bool is_small_ = true;
  bool has_logged_ = false;
};

}  // namespace takt::detail
