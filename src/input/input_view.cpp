#include "input/input_view.hpp"

namespace takt::detail {

void InputView::block() {
  if (blocks_++ > 0) return;
  if (open_) {
    buttons.cancel_all();
  } else {
    cancel_when_open_ = true;
  }
}

bool InputView::reduce_to_release(Event& event) const {
  if (event.type == EventType::PadAxis) {
    event.value = {};
    return axes[event.pad][static_cast<std::size_t>(event.axis)] != 0;
  }
  return (event.type == EventType::Up && buttons.has(event.button, Held)) ||
         event.type == EventType::PadConnected || event.type == EventType::PadDisconnected;
}

void InputView::append_moves_to(const InputView& target, std::vector<Event>& events) const {
  const auto append = [&](EventType type, std::size_t pad, Vec2 value) -> Event& {
    Event& event = events.emplace_back();
    event.type = type;
    event.pad = static_cast<std::uint8_t>(pad);
    event.value = value;
    event.quiet = true;
    return event;
  };
  if (mouse_position != target.mouse_position)
    append(EventType::MouseMove, 0, target.mouse_position);
  for (std::size_t pad = 0; pad < max_pads; ++pad) {
    for (std::size_t axis = 0; axis < pad_axis_count; ++axis) {
      if (axes[pad][axis] == target.axes[pad][axis]) continue;
      Event& event = append(EventType::PadAxis, pad, {target.axes[pad][axis], 0});
      event.axis = static_cast<PadAxis>(axis);
      event.cancelled = event.value.x == 0;
    }
    if (((connected_pads ^ target.connected_pads) >> pad & 1U) == 0) continue;
    append((connected_pads >> pad & 1U) == 0 ? EventType::PadConnected : EventType::PadDisconnected,
           pad, {});
  }
}

bool InputView::try_plain_key(const Event& event) {
  const Button button = event.button;
  if (event.cancelled || event.blocked || event.quiet || event.paused || is_blocked() ||
      button.device() != Device::Keyboard)
    return false;
  if (event.type == EventType::Down && !buttons.has(button, Held)) {
    last_device = Device::Keyboard;
    buttons.press(button, event.key, 0, ButtonTable::both_layers, now);
    return true;
  }
  if (event.type != EventType::Up || !buttons.has(button, Announced & GameFlags)) return false;
  buttons.release(button, ButtonTable::both_layers, false);
  return true;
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
    event.blocked = event.quiet = true;
    return;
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
