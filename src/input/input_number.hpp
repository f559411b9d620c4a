#pragma once

#include "input/analog.hpp"
#include "input/physical.hpp"

namespace takt::detail {

/// Something that can be pressed or moved: a physical button, or a channel of a pad or the mouse.
struct Physical {
  // Saved games hold these numbers, so what came later has a second run of them. The mouse and the
  // keys come first, so that they take one byte.
  static constexpr unsigned first_button = 3;
  static constexpr unsigned first_pad_channel =
      first_button + Button::first_later_key - Button::first_position;
  static constexpr unsigned first_later_button = first_pad_channel + 4 * max_pads;
  static constexpr unsigned first_later_channel =
      first_later_button + Button::count - Button::first_later_key;
  /// `number()` is below this.
  static constexpr unsigned count = first_later_channel + channel_count * max_pads;

  static Physical of_button(Button button, Key label) {
    return {button, label, Channel::LeftStick, pad_of(button)};
  }
  /// `pad` is the joystick, for one of its axes.
  static Physical of_channel(Channel channel, std::size_t pad) {
    return {{}, Key::Unknown, channel, static_cast<std::uint8_t>(pad)};
  }

  [[nodiscard]] bool is_button() const { return button != Button(); }
  [[nodiscard]] Device device() const { return is_button() ? button.device() : device_of(channel); }
  [[nodiscard]] std::size_t unit() const {
    return device() == Device::Joystick ? unit_of_joystick(pad) : pad;
  }
  /// Its `ActionInput::input`.
  [[nodiscard]] std::uint16_t number() const {
    const unsigned index = button.index();
    const auto own = static_cast<unsigned>(channel);
    if (is_button()) {
      return static_cast<std::uint16_t>(index < Button::first_later_key
                                            ? first_button + index - Button::first_position
                                            : first_later_button + index - Button::first_later_key);
    }
    if (channel == Channel::Mouse || channel == Channel::Wheel)
      return channel == Channel::Mouse ? 1 : 2;
    return static_cast<std::uint16_t>(channel < Channel::Wheel
                                          ? first_pad_channel + 4U * pad + own
                                          : first_later_channel + channel_count * pad + own);
  }

  Button button;
  Key label = Key::Unknown;
  Channel channel = Channel::LeftStick;  ///< If there is no button.
  std::uint8_t pad = 0;
};

}  // namespace takt::detail
