#pragma once

#include <array>

#include "takt/input/event.hpp"

namespace takt::detail {

/// Picks out what is typed in private from a stream of events.
class Privacy {
 public:
  /// Whether it is typed in private, or is the rest of such a press.
  [[nodiscard]] bool withholds(const Event& event) {
    if (event.position == Key::Unknown) return event.secret;
    bool& is_withheld = withheld_[static_cast<std::size_t>(event.position)];
    if (event.type == EventType::Down) is_withheld = event.secret;
    return is_withheld;
  }

  /// Whether the last press of that physical button was private.
  [[nodiscard]] bool withholds(Button button) const {
    return button.device() == Device::Keyboard && withheld_[static_cast<std::size_t>(button.key())];
  }

 private:
  std::array<bool, key_count> withheld_{};  // by position
};

/// Marks it if it is text or the press of a key.
inline void keep_secret(Event& event) {
  event.secret = event.type == EventType::Text || event.type == EventType::Composition ||
                 (event.type == EventType::Down && event.position != Key::Unknown);
}

}  // namespace takt::detail
