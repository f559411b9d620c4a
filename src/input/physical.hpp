#pragma once

#include <cmath>

#include "support/utf8.hpp"
#include "takt/input/event.hpp"

namespace takt::detail {

/// Whether events can carry it: one key by position, one mouse button, or a button of one pad.
[[nodiscard]] constexpr bool is_physical(Button button) {
  const unsigned index = button.index();
  if (button.device() == Device::Mouse) return index - Button::first_mouse < mouse_button_count;
  if (button.device() == Device::Pad) {
    return index >= Button::first_pad + Button::per_pad &&
           index % Button::per_pad < pad_button_count;
  }
  if (index <= Button::first_position || index >= Button::first_position + key_count) return false;
  return button.key() < Key::Shift || button.key() > Key::Super;
}

/// The pad that a physical button is on; 0 for other buttons.
[[nodiscard]] constexpr std::uint8_t pad_of(Button button) {
  if (button.device() != Device::Pad) return 0;
  return static_cast<std::uint8_t>((button.index() - Button::first_pad) / Button::per_pad - 1);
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

/// Whether an event queue could have made it.
[[nodiscard]] inline bool is_well_formed(const Event& event) {
  if (event.type > EventType::PadDisconnected || event.pad >= max_pads ||
      event.axis > PadAxis::RightTrigger || event.size > event.bytes.size() ||
      !std::isfinite(event.value.x + event.value.y + event.motion.x + event.motion.y)) {
    return false;
  }
  for (std::string_view text = event.text(); !text.empty();) {
    const std::size_t size = first_code_point(text).size;
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  if (event.type == EventType::PadAxis) return std::abs(event.value.x) <= 1;
  if (event.type > EventType::Repeat) return true;
  if (event.button.device() != Device::Keyboard) return is_physical(event.button);
  return is_physical(event.button) && event.button == position(event.position) &&
         is_physical(position(event.key));
}

}  // namespace takt::detail
