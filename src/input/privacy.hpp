#pragma once

#include <array>

#include "takt/input/event.hpp"

namespace takt::detail {

/// Picks out what is typed in private from a stream of events.
class Privacy {
 public:
  /// Whether it is typed in private, or is the rest of such a press.
  [[nodiscard]] bool withholds(const Event& event, bool is_private) {
    if (event.type == EventType::Text || event.type == EventType::Composition) return is_private;
    if (event.position == Key::Unknown) return false;
    bool& is_withheld = withheld_[static_cast<std::size_t>(event.position)];
    if (event.type == EventType::Down) is_withheld = is_private;
    return is_withheld;
  }

 private:
  std::array<bool, key_count> withheld_{};  // by position
};

}  // namespace takt::detail
