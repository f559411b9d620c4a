#pragma once

#include <set>
#include <string>

#include "frontend/frontend.hpp"

namespace takt::detail {

/// The pauses and menus that the steps of a network game have started on this machine. If that game
/// is replaced by another machine's, the steps that would end them never run here.
struct StepEffects {
  void undo(Frontend& frontend) {
    for (const std::string& reason : std::exchange(pauses, {})) frontend.driver.resume(reason);
    frontend.input.change_menus([&](Menus& open) {
      for (const auto& [person, context] : std::exchange(menus, {})) open.pop(person, context);
    });
    frontend.mark_events();
  }

  std::set<std::string, std::less<>> pauses;          ///< Their reasons.
  std::set<std::pair<std::size_t, ContextId>> menus;  ///< With the person.
};

}  // namespace takt::detail
