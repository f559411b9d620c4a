#pragma once

#include <array>
#include <bitset>

#include "input/input_view.hpp"
#include "input/physical.hpp"

namespace takt::detail {

/// Where the devices are, as far as some reader of events knows.
class DeviceState {
 public:
  DeviceState() = default;
  explicit DeviceState(const InputView& view);

  void follow(const Event& event);
  [[nodiscard]] bool is_down(Button button) const { return down_[button.index()]; }

  /// Appends the events that take it to `target`: cancellations, and quiet presses and moves.
  void append_changes_to(const DeviceState& target, std::vector<Event>& events) const;

  void set_down(Button button, bool is_down) { down_[button.index()] = is_down; }

  Vec2 mouse;
  std::array<std::optional<Vec2>, max_fingers> fingers{};  ///< By id.
  std::array<Axes, unit_count> axes{};
  std::uint32_t connected_pads = 0;

 private:
  std::bitset<Button::count> down_;
  std::array<Key, key_count> labels_{};  // by position
};

inline void DeviceState::follow(const Event& event) {
  switch (event.type) {
    case EventType::Down:
    case EventType::Up:
      set_down(event.button, event.type == EventType::Down);
      labels_[static_cast<std::size_t>(event.position)] = event.key;
      break;
    case EventType::MouseMove:
      mouse = event.value;
      break;
    case EventType::PadAxis:
    case EventType::JoystickAxis:
      axes[unit_of(event)][static_cast<std::size_t>(event.axis)] = event.value.x;
      break;
    case EventType::PadConnected:
    case EventType::JoystickConnected:
      connected_pads |= 1U << unit_of(event);
      break;
    case EventType::PadDisconnected:
    case EventType::JoystickDisconnected:
      connected_pads &= ~(1U << unit_of(event));
      break;
    case EventType::FingerDown:
    case EventType::FingerMove:
      fingers[event.pad] = event.value;
      break;
    case EventType::FingerUp:
      fingers[event.pad].reset();
      break;
    default:
      break;
  }
}

}  // namespace takt::detail
