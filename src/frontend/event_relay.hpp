#pragma once

#include <vector>

#include "frontend/device_state.hpp"
#include "frontend/privacy.hpp"
#include "frontend/step_queue.hpp"

namespace takt::detail {

/// Decides which raw events steps may see, and remembers what they have been told.
///
/// A release always follows a press that steps know of. Of what is kept from them, steps learn only
/// where the devices ended up, so a long pause takes no memory.
class EventRelay {
 public:
  /// The presses that are meant for a menu.
  enum class Hidden : std::uint8_t { None, Keys, All };

  explicit EventRelay(StepQueue& steps) : steps_(steps) {}

  /// False if it is kept from steps.
  bool pass(const Event& event, bool is_paused, Hidden hidden) {
    if (!may_pass(event, is_paused, hidden)) {
      is_behind = true;
      was_paused_ = is_paused;
      return false;
    }
    told_.follow(event);
    steps_.add(event);
    return true;
  }

  /// Tells steps where the devices are, apart from the presses that are hidden or private.
  void catch_up(const InputView& devices, Hidden hidden, const Privacy& privacy);
  /// Steps know what `simulated` has, and then what is waiting for them.
  void start_from(const InputView& simulated);

  bool is_behind = false;  ///< `catch_up` may have something to tell.

 private:
  [[nodiscard]] static bool hides(Hidden hidden, Device device) {
    return hidden == Hidden::All || (hidden == Hidden::Keys && device == Device::Keyboard);
  }
  [[nodiscard]] bool may_pass(const Event& event, bool is_paused, Hidden hidden) const;

  StepQueue& steps_;
  DeviceState told_;
  bool was_paused_ = false;     // the last event that was kept back
  std::vector<Event> changes_;  // kept for its memory
};

inline bool EventRelay::may_pass(const Event& event, bool is_paused, Hidden hidden) const {
  switch (event.type) {
    case EventType::Up:
      return told_.is_down(event.button);
    case EventType::Repeat:
      return told_.is_down(event.button) && !is_paused && hidden == Hidden::None;
    case EventType::Down:
    case EventType::Text:
    case EventType::Composition:  // whose button is none, and so counts as a key
      return !is_paused && !hides(hidden, event.button.device());
    case EventType::MouseMove:
    case EventType::Wheel:
    case EventType::PadAxis:
    case EventType::JoystickAxis:
    case EventType::Gyro:
    case EventType::Pinch:
      return !is_paused || event.cancelled;
    case EventType::FingerDown:
      return !is_paused && !hides(hidden, Device::Touch);
    case EventType::FingerMove:
    case EventType::FingerUp:
      return told_.fingers[event.pad] && (!is_paused || event.type == EventType::FingerUp);
    default:
      return true;
  }
}

}  // namespace takt::detail
