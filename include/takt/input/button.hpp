#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "takt/detail/forward.hpp"
#include "takt/input/key.hpp"

namespace takt {

// The numbers of these enums are stored in files, so new ones go at the end.

enum class MouseButton : std::uint8_t { Left, Right, Middle, Back, Forward };
inline constexpr int mouse_button_count = 5;

/// Face buttons go by position: `South` is A on an Xbox pad and Cross on a PlayStation one.
enum class PadButton : std::uint8_t {
  // clang-format off
  South, East, West, North,
  Back, Guide, Start,
  LeftStick, RightStick, LeftShoulder, RightShoulder,
  Up, Down, Left, Right,
  // clang-format on
};
inline constexpr int pad_button_count = 15;

/// Sticks run from -1 to 1, with right and up positive. Triggers run from 0 to 1.
enum class PadAxis : std::uint8_t { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger };
inline constexpr int pad_axis_count = 6;

/// Pads are numbered from 0 to one less than this.
inline constexpr int max_pads = 16;

/// What is printed on a pad's buttons.
enum class PadStyle : std::uint8_t { Xbox, PlayStation, Nintendo };

enum class Device : std::uint8_t { Keyboard, Mouse, Pad };

/// Anything that is pressed. A `Key`, `MouseButton` or `PadButton` (of any pad) converts to it; see
/// also `position` and `on_pad`.
class Button {
 public:
  /// @cond
  static constexpr unsigned first_position = 128;
  static constexpr unsigned first_mouse = 256;
  static constexpr unsigned first_pad = 272;  // any pad, then each pad
  static constexpr unsigned per_pad = 16;
  static constexpr unsigned count = first_pad + per_pad * (max_pads + 1);

  static constexpr Button from_index(unsigned index) {
    Button button;
    button.index_ = static_cast<std::uint16_t>(index < count ? index : 0);
    return button;
  }
  [[nodiscard]] constexpr unsigned index() const { return index_; }
  /// @endcond

  constexpr Button() = default;
  constexpr Button(Key key) : Button(0, static_cast<int>(key), key_count) {}
  constexpr Button(MouseButton button)
      : Button(first_mouse, static_cast<int>(button), mouse_button_count) {}
  constexpr Button(PadButton button)
      : Button(first_pad, static_cast<int>(button), pad_button_count) {}

  [[nodiscard]] constexpr Device device() const {
    if (index_ < first_mouse) return Device::Keyboard;
    return index_ < first_pad ? Device::Mouse : Device::Pad;
  }

  /// Its label, or its position if it was made by `position`. Unknown unless it is a key.
  [[nodiscard]] constexpr Key key() const {
    return static_cast<Key>(index_ < first_mouse ? index_ % first_position : 0);
  }
  friend constexpr bool operator==(Button, Button) = default;
  void serialize(Archive& archive);
  using PlainState = Button;  ///< A snapshot copies its memory.

 private:
  constexpr Button(int first, int offset, int limit)
      : index_(static_cast<std::uint16_t>(offset < limit ? first + offset : 0)) {}

  std::uint16_t index_ = 0;
};

/// The key that sits where `key` does on a US keyboard, whatever its label.
[[nodiscard]] constexpr Button position(Key key) {
  return Button::from_index(Button::first_position + Button(key).index());
}

/// `button` of that one pad.
[[nodiscard]] constexpr Button on_pad(int pad, PadButton button) {
  if (pad < 0 || pad >= max_pads || Button(button) == Button()) return {};
  return Button::from_index(Button(button).index() +
                            Button::per_pad * static_cast<unsigned>(pad + 1));
}

/// "Page Up", "Position W", "Mouse Left" or "Pad South". A pad's number is not part of it.
[[nodiscard]] std::string name(Button button);
/// "Pad Left X" or "Pad Right Trigger".
[[nodiscard]] std::string_view name(PadAxis axis);
[[nodiscard]] std::optional<PadAxis> parse_pad_axis(std::string_view text);
/// Takes what `name` gives, as leniently as `parse_key`.
[[nodiscard]] std::optional<Button> parse_button(std::string_view text);

}  // namespace takt
