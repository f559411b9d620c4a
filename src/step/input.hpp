#pragma once

// What the library does with a `StepInput` on its way to a step.

#include <span>

#include "takt/step/input.hpp"

namespace takt::detail {

/// Why no frontend could have made `input`; null if one could. Steps check nothing again.
[[nodiscard]] const char* why_malformed(const StepInput& input);

/// The edge that starts at `first`.
[[nodiscard]] inline std::span<const ActionInput> edge_at(std::span<const ActionInput> actions,
                                                          std::size_t first) {
  std::size_t end = first + 1;
  while (end < actions.size() && actions[end].continues) ++end;
  return actions.subspan(first, end - first);
}

// These two bound an input by what the player meant, and not by a device's rate. Between two
// presses or releases, they sum each input's motion and keep each stick's last value. They leave
// what is before `first` alone, and give the place after the last press or release, which a later
// call can start from.
std::size_t condense(std::vector<Event>& events, std::size_t first);
std::size_t condense(std::vector<ActionInput>& actions, std::size_t first);

/// Removes the first so many of each from `input`. The commands that stay keep their places.
void erase_front(StepInput& input, std::size_t events, std::size_t actions, std::size_t commands);

}  // namespace takt::detail
