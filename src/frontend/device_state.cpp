#include "frontend/device_state.hpp"

namespace takt::detail {

DeviceState::DeviceState(const InputView& view)
    : mouse(view.mouse_position), axes(view.axes), connected_pads(view.connected_pads) {
  for (const Button button : view.buttons.used()) {
    if (is_physical(button) && view.buttons.has(button, Held))
      follow(button_event(EventType::Down, button, view.buttons.track(button)->label));
  }
  for (const Finger& each : view.fingers) {
    if (!each.released) fingers[static_cast<std::size_t>(each.id)] = each.position;
  }
}

void DeviceState::append_changes_to(const DeviceState& target, std::vector<Event>& events) const {
  for (unsigned index = 0; down_ != target.down_ && index < Button::count; ++index) {
    const bool goes_down = target.down_[index];
    if (down_[index] == goes_down) continue;
    const Button button = Button::from_index(index);
    const Key label = (goes_down ? target : *this).labels_[static_cast<std::size_t>(button.key())];
    Event& event = events.emplace_back(
        button_event(goes_down ? EventType::Down : EventType::Up, button, label));
    event.quiet = goes_down;
    event.cancelled = !goes_down;
    if (button.device() == Device::Mouse) event.value = target.mouse;
  }

  const auto append = [&](EventType type, std::size_t pad, Vec2 value) -> Event& {
    Event& event = events.emplace_back();
    event.type = type;
    event.pad = static_cast<std::uint8_t>(pad);
    event.value = value;
    event.quiet = true;
    return event;
  };
  if (mouse != target.mouse) append(EventType::MouseMove, 0, target.mouse);
  for (std::size_t id = 0; id < fingers.size(); ++id) {
    const std::optional<Vec2>& place = target.fingers[id];
    if (fingers[id] == place) continue;
    const EventType type = !place        ? EventType::FingerUp
                           : fingers[id] ? EventType::FingerMove
                                         : EventType::FingerDown;
    append(type, id, place ? *place : fingers[id].value_or(Vec2{})).cancelled = !place;
  }
  for (std::size_t unit = 0; unit < unit_count; ++unit) {
    for (std::size_t axis = 0; axes[unit] != target.axes[unit] && axis < axes[unit].size();
         ++axis) {
      if (axes[unit][axis] == target.axes[unit][axis]) continue;
      Event& event = append(EventType::PadAxis, 0, {target.axes[unit][axis], 0});
      set_unit(event, EventType::PadAxis, unit);
      event.axis = static_cast<PadAxis>(axis);
      event.cancelled = event.value.x == 0;
    }
    if (((connected_pads ^ target.connected_pads) >> unit & 1U) == 0) continue;
    const bool connects = (target.connected_pads >> unit & 1U) != 0;
    const EventType type = connects ? EventType::PadConnected : EventType::PadDisconnected;
    set_unit(append(type, 0, {}), type, unit);
  }
}

}  // namespace takt::detail
