#pragma once

#include <algorithm>
#include <vector>

#include "step/command_fields.hpp"
#include "takt/step/input.hpp"

namespace takt::detail {

/// The calls that were made on the simulation since the last step. They have acted already, and the
/// next step's input must carry them, whichever source it comes from.
class WaitingCalls {
 public:
  void add(const Command& command) {
    (is_about_time(command) ? about_time_ : about_input_).push_back(command);
  }
  [[nodiscard]] std::size_t size() const { return about_time_.size() + about_input_.size(); }
  void clear() {
    about_time_.clear();
    about_input_.clear();
  }
  /// A load has replaced what they changed. Definitions and settings stay.
  void forget_state_changes() {
    about_time_.clear();
    std::erase_if(about_input_, changes_state);
  }

  /// Puts those that `input` does not have at its start, and forgets them all.
  void carry_into(StepInput& input) {
    if (size() == 0) return;
    for (const std::vector<Command>* calls : {&about_input_, &about_time_})
      prepend_missing(*calls, input.commands);
    clear();
  }

 private:
  void prepend_missing(const std::vector<Command>& calls, std::vector<PlacedCommand>& commands) {
    missing_.clear();
    auto next = commands.begin();
    for (const Command& call : calls) {
      next = std::find_if(next, commands.end(),
                          [&](const PlacedCommand& each) { return each.command == call; });
      if (next == commands.end()) {
        missing_.push_back({call});
      } else {
        ++next;
      }
    }
    commands.insert(commands.begin(), missing_.begin(), missing_.end());
    missing_.clear();
  }

  // Apart, since a live step's input has only the second kind, each in its place among the presses.
  std::vector<Command> about_time_;
  std::vector<Command> about_input_;
  std::vector<PlacedCommand> missing_;  // kept for its memory
};

}  // namespace takt::detail
