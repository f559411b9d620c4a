#include "input/input_view.hpp"

namespace takt::detail {

void InputView::set_blocked(bool blocked) {
  if (std::exchange(is_blocked_, blocked) || !blocked) return;
  if (open_) {
    buttons.cancel_all();
  } else {
    cancel_when_open_ = true;
  }
}

void InputView::forget() {
  buttons = {};
  motion = {};
  mouse_position = {};
  axes = {};
  connected_pads = 0;
  last_device = Device::Keyboard;
  cancel_when_open_ = false;
}

bool InputView::reduce_to_release(Event& event) const {
  if (event.type == EventType::PadAxis) {
    event.value = {};
    return axes[event.pad][static_cast<std::size_t>(event.axis)] != 0;
  }
  return (event.type == EventType::Up && buttons.has(event.button, Held)) ||
         event.type == EventType::PadConnected || event.type == EventType::PadDisconnected;
}

void InputView::apply(Event& event) {
  if (is_blocked()) event.blocked = true;
  if (event.type <= EventType::Repeat) return apply_button(event);
  switch (event.type) {
    case EventType::MouseMove:
      mouse_position = event.value;
      add_motion(event, &Motion::mouse);
      break;
    case EventType::Wheel:
      add_motion(event, &Motion::wheel);
      break;
    case EventType::PadAxis: {
      float& value = axes[event.pad][static_cast<std::size_t>(event.axis)];
      if (leaves_drift({value, 0}, event.value)) last_device = Device::Pad;
      value = event.value.x;
      break;
    }
    case EventType::PadConnected:
      connected_pads |= 1U << event.pad;
      break;
    case EventType::PadDisconnected:
      connected_pads &= ~(1U << event.pad);
      break;
    default:
      break;
  }
}

void InputView::apply_button(Event& event) {
  if (buttons.has(event.button, Held) == (event.type == EventType::Down)) {
    if (event.type != EventType::Down || event.quiet) {
      event.blocked = event.quiet = true;
      return;
    }
    buttons.release(event.button, buttons.announced_layers(event.button), true);
  }
  unsigned layers = buttons.announced_layers(event.button);
  if (event.type == EventType::Down) {
    if (!event.quiet) layers = event.blocked ? RawFlags : GameFlags | RawFlags;
    if (!event.quiet) last_device = event.button.device();
    if (event.button.device() == Device::Mouse) mouse_position = event.value;
    buttons.press(event.button, event.key, event.clicks, layers, now);
  } else if (event.type == EventType::Up) {
    buttons.release(event.button, layers, event.cancelled);
  } else {
    buttons.repeat(event.button, layers);
  }
  event.blocked = (layers & GameFlags) == 0;
  event.quiet = layers == 0;
}

void InputView::add_motion(const Event& event, Vec2 Motion::*kind) {
  if (event.motion == Vec2{}) return;
  last_device = Device::Mouse;
  if (!event.blocked) motion[0].*kind += event.motion;
  motion[1].*kind += event.motion;
}

}  // namespace takt::detail
