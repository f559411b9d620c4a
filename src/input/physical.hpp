#pragma once

#include <cmath>

#include "support/utf8.hpp"
#include "takt/input/event.hpp"

namespace takt::detail {

/// Pads and joysticks together are *units*, the pads first.
inline constexpr std::size_t unit_count = max_pads + max_joysticks;
[[nodiscard]] constexpr std::size_t unit_of_joystick(int joystick) {
  return max_pads + static_cast<std::size_t>(joystick);
}
/// A joystick's axis that reads 0 has this value, since 0 stands for one that is unknown or cut
/// off. A pedal is half way down at the first, and at rest at the second.
inline constexpr float known_centre = 1.0F / 32768;

[[nodiscard]] constexpr bool is_axis(const Event& event) {
  return event.type == EventType::PadAxis || event.type == EventType::JoystickAxis;
}
[[nodiscard]] constexpr bool is_of_finger(const Event& event) {
  return event.type >= EventType::FingerDown && event.type <= EventType::FingerUp;
}
/// Keyboard for an event of the window.
[[nodiscard]] constexpr Device device_of(const Event& event) {
  if (event.type <= EventType::Repeat) return event.button.device();
  if (event.type < EventType::PadAxis)
    return event.type < EventType::MouseMove ? Device::Keyboard : Device::Mouse;
  if (event.type >= EventType::FingerDown) return Device::Touch;
  return event.type < EventType::JoystickAxis || event.type == EventType::Gyro ? Device::Pad
                                                                               : Device::Joystick;
}
/// Of an event of a pad or a joystick.
[[nodiscard]] constexpr std::size_t unit_of(const Event& event) {
  return device_of(event) == Device::Joystick ? unit_of_joystick(event.pad) : event.pad;
}
/// Sets the type and the pad. `for_pad` is `PadAxis`, `PadConnected` or `PadDisconnected`.
constexpr void set_unit(Event& event, EventType for_pad, std::size_t unit) {
  constexpr int apart =
      static_cast<int>(EventType::JoystickAxis) - static_cast<int>(EventType::PadAxis);
  event.type =
      unit < max_pads ? for_pad : static_cast<EventType>(static_cast<int>(for_pad) + apart);
  event.pad = static_cast<std::uint8_t>(unit % max_pads);
}

/// Whether events can carry it: one key by position, or a button of one mouse, pad or joystick, or
/// of the screen.
[[nodiscard]] constexpr bool is_physical(Button button) {
  switch (button.device()) {
    case Device::Keyboard: {
      const Key key = button.key();
      return button.is_position() && Button(key) != Button() &&
             (key < Key::Shift || key > Key::Super);
    }
    case Device::Pad:
      return button.unit() >= 0 && button.number() < pad_button_count;
    case Device::Joystick:
      return button.unit() >= 0;
    default:
      return button.number() <
             (button.device() == Device::Mouse ? mouse_button_count : touch_count);
  }
}

/// The pad or the joystick that a physical button is on; 0 for other buttons.
[[nodiscard]] constexpr std::uint8_t pad_of(Button button) {
  return static_cast<std::uint8_t>(button.unit() < 0 ? 0 : button.unit());
}

/// A key by its label, or else the physical button.
[[nodiscard]] inline Button labelled_button(const Event& event) {
  return event.key != Key::Unknown ? Button(event.key) : event.button;
}

/// `button` is physical, and `label` is that of a key.
inline void set_button(Event& event, Button button, Key label) {
  event.button = button;
  event.position = button.key();
  event.key = label == Key::Unknown || event.position == Key::Unknown ? event.position : label;
  event.pad = pad_of(button);
}

[[nodiscard]] inline Event button_event(EventType type, Button button, Key label) {
  Event event;
  event.type = type;
  set_button(event, button, label);
  return event;
}

static_assert(max_fingers == max_pads && max_joysticks <= max_pads);

/// Whether an event queue could have made it.
[[nodiscard]] inline bool is_well_formed(const Event& event) {
  const bool is_of_joystick = device_of(event) == Device::Joystick;
  if (event.type > EventType::Pinch || event.pad >= (is_of_joystick ? max_joysticks : max_pads) ||
      static_cast<int>(event.axis) >= (is_of_joystick ? max_joystick_axes : pad_axis_count) ||
      event.size > event.bytes.size() ||
      !std::isfinite(event.value.x + event.value.y + event.motion.x + event.motion.y)) {
    return false;
  }
  for (std::string_view text = event.text(); !text.empty();) {
    const std::size_t size = first_code_point(text).size;
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  if (is_axis(event)) return std::abs(event.value.x) <= 1;
  if (event.type > EventType::Repeat) return true;
  if (event.button.device() != Device::Keyboard) return is_physical(event.button);
  return is_physical(event.button) && event.button == position(event.position) &&
         is_physical(position(event.key));
}

}  // namespace takt::detail
