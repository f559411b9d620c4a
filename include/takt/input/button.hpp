#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "takt/detail/forward.hpp"
#include "takt/input/key.hpp"

namespace takt {

// The numbers of these enums are stored in files, so new ones go at the end.

enum class MouseButton : std::uint8_t {
  // clang-format off
  Left, Right, Middle, Back, Forward,
  Button6, Button7, Button8, Button9, Button10, Button11, Button12, Button13, Button14, Button15,
  Button16,
  // clang-format on
};
inline constexpr int mouse_button_count = 16;

/// Face buttons go by position: `South` is A on an Xbox pad and Cross on a PlayStation one.
enum class PadButton : std::uint8_t {
  // clang-format off
  South, East, West, North,
  Back, Guide, Start,
  LeftStick, RightStick, LeftShoulder, RightShoulder,
  Up, Down, Left, Right,
  Misc,  // Share, Capture, or the microphone's
  RightPaddle1, LeftPaddle1, RightPaddle2, LeftPaddle2,  // the upper ones first
  Touchpad,
  // clang-format on
};
inline constexpr int pad_button_count = 21;

/// Sticks run from -1 to 1, with right and up positive. Triggers run from 0 to 1.
enum class PadAxis : std::uint8_t { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger };
inline constexpr int pad_axis_count = 6;

/// Pads are numbered from 0 to one less than this.
inline constexpr int max_pads = 16;

/// What is printed on a pad's buttons.
enum class PadStyle : std::uint8_t { Xbox, PlayStation, Nintendo };

/// A joystick is any controller that is not laid out as a pad: a wheel, pedals, a flight stick or a
/// dance mat. Joysticks, and their buttons, hats and axes, are numbered from 0, and named from 1.
inline constexpr int max_joysticks = 8;
inline constexpr int max_joystick_buttons = 128;
inline constexpr int max_joystick_hats = 4;
inline constexpr int max_joystick_axes = 8;
inline constexpr int any_joystick = -1;
enum class Hat : std::uint8_t { Up, Right, Down, Left };

/// What one finger does. A tap or a swipe is pressed and released as the finger lifts, and a long
/// press is held until then.
enum class Touch : std::uint8_t { Tap, LongPress, SwipeUp, SwipeLeft, SwipeDown, SwipeRight };
inline constexpr int touch_count = 6;
inline constexpr int max_fingers = 16;

enum class Device : std::uint8_t { Keyboard, Mouse, Pad, Joystick, Touch };

/// Anything that is pressed. A `Key`, `MouseButton`, `PadButton` (of any pad) or `Touch` converts
/// to it; see also `position`, `on_pad`, `joystick_button` and `joystick_hat`.
class Button {
 public:
  /// @cond
  // Files hold these indexes, so what came later has a second run of them.
  static constexpr int first_position = 128;
  static constexpr int first_mouse = 256;
  static constexpr int first_pad = 272;  // any pad, then each pad
  static constexpr int first_later_key = first_pad + 16 * (max_pads + 1);
  static constexpr int first_later_position = first_later_key + 16;
  static constexpr int first_touch = first_later_position + 16;
  static constexpr int first_later_pad = first_touch + 16;
  static constexpr int first_joystick = first_later_pad + 8 * (max_pads + 1);
  static constexpr int per_joystick = max_joystick_buttons + 4 * max_joystick_hats;
  static constexpr unsigned count = first_joystick + per_joystick * (max_joysticks + 1);

  static constexpr Button from_index(unsigned index) {
    return Button(index < count ? static_cast<int>(index) : 0);
  }
  [[nodiscard]] constexpr unsigned index() const { return index_; }
  /// What `number()` and `unit()` give. None if they are out of range.
  static constexpr Button of_pad(int number, int unit) {
    if (number < 0 || number >= pad_button_count || unit < -1 || unit >= max_pads) return {};
    return Button(number < 16 ? first_pad + 16 * (unit + 1) + number
                              : first_later_pad + 8 * (unit + 1) + number - 16);
  }
  static constexpr Button of_joystick(int number, int unit) {
    if (number < 0 || number >= per_joystick || unit < -1 || unit >= max_joysticks) return {};
    return Button(first_joystick + per_joystick * (unit + 1) + number);
  }
  static constexpr Button at_position(Key key) {
    const int label = Button(key).index_;
    return Button(
        label + (label < first_position ? first_position : first_later_position - first_later_key));
  }
  /// The same button of that pad or joystick, or of any.
  [[nodiscard]] constexpr Button on_unit(int unit) const {
    if (device() == Device::Pad) return of_pad(number(), unit);
    return device() == Device::Joystick ? of_joystick(number(), unit) : *this;
  }
  /// @endcond

  constexpr Button() = default;
  constexpr Button(Key key)
      : Button(static_cast<int>(key) < first_position ? 0 : first_later_key - first_position,
               static_cast<int>(key), key_count) {}
  constexpr Button(MouseButton button)
      : Button(first_mouse, static_cast<int>(button), mouse_button_count) {}
  constexpr Button(PadButton button) : Button(of_pad(static_cast<int>(button), -1)) {}
  constexpr Button(Touch touch) : Button(first_touch, static_cast<int>(touch), touch_count) {}

  [[nodiscard]] constexpr Device device() const {
    if (index_ < first_mouse) return Device::Keyboard;
    if (index_ < first_later_key) return index_ < first_pad ? Device::Mouse : Device::Pad;
    if (index_ < first_later_pad) return index_ < first_touch ? Device::Keyboard : Device::Touch;
    return index_ < first_joystick ? Device::Pad : Device::Joystick;
  }
  /// Which of its device's it is, as `Key`, `MouseButton`, `PadButton` or `Touch` count. A
  /// joystick's hats come after its buttons.
  [[nodiscard]] constexpr int number() const {
    if (index_ < first_mouse) return index_ % first_position;
    if (index_ < first_later_key) return index_ % 16;
    if (index_ < first_later_pad) return index_ % 16 + (index_ < first_touch ? first_position : 0);
    return index_ < first_joystick ? 16 + index_ % 8 : (index_ - first_joystick) % per_joystick;
  }
  /// The one pad or joystick that it is of; otherwise -1.
  [[nodiscard]] constexpr int unit() const {
    if (index_ >= first_joystick) return (index_ - first_joystick) / per_joystick - 1;
    if (index_ >= first_later_pad) return (index_ - first_later_pad) / 8 - 1;
    return device() == Device::Pad ? (index_ - first_pad) / 16 - 1 : -1;
  }
  /// Its label, or its position if it was made by `position`. Unknown unless it is a key.
  [[nodiscard]] constexpr Key key() const {
    return static_cast<Key>(device() == Device::Keyboard ? number() : 0);
  }
  [[nodiscard]] constexpr bool is_position() const {
    return index_ < first_mouse ? index_ >= first_position
                                : index_ >= first_later_position && index_ < first_touch;
  }
  friend constexpr bool operator==(Button, Button) = default;
  void serialize(Archive& archive);
  using PlainState = Button;  ///< A snapshot copies its memory.

 private:
  explicit constexpr Button(int index) : index_(static_cast<std::uint16_t>(index)) {}
  constexpr Button(int first, int offset, int limit)
      : Button(offset < limit ? first + offset : 0) {}

  std::uint16_t index_ = 0;
};

/// The key that sits where `key` does on a US keyboard, whatever its label.
[[nodiscard]] constexpr Button position(Key key) { return Button::at_position(key); }

/// `button` of that one pad.
[[nodiscard]] constexpr Button on_pad(int pad, PadButton button) {
  return pad < 0 ? Button() : Button::of_pad(static_cast<int>(button), pad);
}

[[nodiscard]] constexpr Button joystick_button(int button, int joystick = any_joystick) {
  return button < max_joystick_buttons ? Button::of_joystick(button, joystick) : Button();
}
/// One direction of a hat. A diagonal holds two.
[[nodiscard]] constexpr Button joystick_hat(int hat, Hat direction, int joystick = any_joystick) {
  if (hat < 0 || hat >= max_joystick_hats || direction > Hat::Left) return {};
  return Button::of_joystick(max_joystick_buttons + 4 * hat + static_cast<int>(direction),
                             joystick);
}

/// "Page Up", "Position W", "Mouse Left", "Pad South", "Touch Tap", "Joystick Button 3" or
/// "Joystick 2 Hat 1 Up". A pad's number is not part of it.
[[nodiscard]] std::string name(Button button);
/// "Pad Left X" or "Pad Right Trigger".
[[nodiscard]] std::string_view name(PadAxis axis);
[[nodiscard]] std::optional<PadAxis> parse_pad_axis(std::string_view text);
/// Takes what `name` gives, as leniently as `parse_key`.
[[nodiscard]] std::optional<Button> parse_button(std::string_view text);

}  // namespace takt
