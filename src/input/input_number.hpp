#pragma once

#include "input/analog.hpp"
#include "input/physical.hpp"

namespace takt::detail {

/// Something that can be pressed or moved: a physical button, or a channel of a pad or the mouse.
struct Physical {
  /// `number()` is below this. The mouse and the keys come first, so that they take one byte.
  static constexpr unsigned first_button = 3;
  static constexpr unsigned first_pad_channel =
      first_button + Button::count - Button::first_position;
  static constexpr unsigned count = first_pad_channel + 4 * max_pads;

  static Physical of_button(Button button, Key label) {
    return {button, label, Channel::LeftStick, pad_of(button)};
  }
  static Physical of_channel(Channel channel, std::size_t pad) {
    return {{}, Key::Unknown, channel, static_cast<std::uint8_t>(pad)};
  }

  [[nodiscard]] bool is_button() const { return button != Button(); }
  [[nodiscard]] Device device() const {
    if (is_button()) return button.device();
    return channel < Channel::Wheel ? Device::Pad : Device::Mouse;
  }
  /// Its `ActionInput::input`.
  [[nodiscard]] std::uint16_t number() const {
    if (is_button())
      return static_cast<std::uint16_t>(first_button + button.index() - Button::first_position);
    if (channel >= Channel::Wheel) return channel == Channel::Mouse ? 1 : 2;
    return static_cast<std::uint16_t>(first_pad_channel + 4U * pad +
                                      static_cast<unsigned>(channel));
  }

  Button button;
  Key label = Key::Unknown;
  Channel channel = Channel::LeftStick;  ///< If there is no button.
  std::uint8_t pad = 0;
};

}  // namespace takt::detail
