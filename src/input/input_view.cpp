#include "input/input_view.hpp"

#include <algorithm>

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
  mouse_position = touch_position = {};
  fingers.clear();
  turns.clear();
  axes = {};
  connected_pads = 0;
  last_device = Device::Keyboard;
  cancel_when_open_ = false;
}

const Finger* InputView::finger(int id) const {
  const auto found = std::ranges::find_if(
      fingers, [&](const Finger& each) { return each.id == id && !each.released; });
  return found == fingers.end() ? nullptr : &*found;
}

bool InputView::reduce_to_release(Event& event) const {
  if (is_axis(event)) {
    event.value = {};
    return axes[unit_of(event)][static_cast<std::size_t>(event.axis)] != 0;
  }
  if (event.type == EventType::FingerUp) return finger(event.pad) != nullptr;
  return (event.type == EventType::Up && buttons.has(event.button, Held)) ||
         (event.type > EventType::PadAxis && event.type < EventType::Gyro);
}

std::optional<Device> InputView::device_used(const Event& event, Device last) const {
  constexpr float tremble = 3;  // of a mouse on a desk that is knocked, in one view
  bool is_used = event.type == EventType::Down || event.type == EventType::FingerDown ||
                 (event.type == EventType::Wheel && event.motion != Vec2{});
  if (event.type == EventType::MouseMove) {
    const Vec2 way = motion[1].mouse + event.motion;
    is_used = last > Device::Mouse ? way.x * way.x + way.y * way.y > tremble * tremble
                                   : event.motion != Vec2{};
  } else if (is_axis(event)) {
    Axes own = axes[unit_of(event)];
    const Vec2 before = state_of(channel_of(event), own);
    own[static_cast<std::size_t>(event.axis)] = event.value.x;
    // A pedal rests at one end, so for a joystick any crossing counts.
    const Vec2 after = state_of(channel_of(event), own);
    is_used = leaves_drift(before, after) || (event.type == EventType::JoystickAxis &&
                                              !event.cancelled && leaves_drift(after, before));
  }
  if (!is_used || event.quiet) return std::nullopt;
  return event.of_touch ? Device::Touch : device_of(event);
}

void InputView::apply(Event& event) {
  if (is_blocked()) event.blocked = true;
  if (event.type <= EventType::Repeat) return apply_button(event);
  last_device = device_used(event, last_device).value_or(last_device);
  switch (event.type) {
    case EventType::MouseMove:
      mouse_position = event.value;
      return add_motion(event, &Motion::mouse);
    case EventType::Wheel:
      return add_motion(event, &Motion::wheel);
    case EventType::Pinch:
      return add_motion(event, &Motion::pinch);
    case EventType::Gyro:
      return add_turn(event);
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
    default:
      if (is_of_finger(event)) apply_finger(event);
  }
}

void InputView::apply_finger(Event& event) {
  touch_position = event.value;
  const Finger* const found = finger(event.pad);
  Finger* const own = found ? &fingers[static_cast<std::size_t>(found - fingers.data())] : nullptr;
  if (own && event.type == EventType::FingerMove) {
    own->position = event.value;
    if (!event.blocked) own->motion += event.motion;
  } else if (own) {
    // A second press, as after a restore, cancels the first.
    own->released = true;
    own->cancelled = event.cancelled || event.type == EventType::FingerDown;
  }
  if (event.type == EventType::FingerDown)
    fingers.push_back({event.pad, event.value, event.value, {}, !event.quiet && !event.blocked});
}

void InputView::clear_fingers_edges() {
  std::erase_if(fingers, [](const Finger& each) { return each.released; });
  for (Finger& each : fingers) each = {each.id, each.position, each.start, {}};
}

void InputView::add_turn(const Event& event) {
  const auto found = std::ranges::find(turns, int{event.pad}, &Turn::pad);
  Turn& own = found != turns.end() ? *found : turns.emplace_back(Turn{event.pad, {}});
  if (!event.blocked) own.degrees[0] += event.motion;
  own.degrees[1] += event.motion;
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
    if (!event.quiet) last_device = event.of_touch ? Device::Touch : event.button.device();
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
  if (!event.blocked) motion[0].*kind += event.motion;
  motion[1].*kind += event.motion;
}

}  // namespace takt::detail
