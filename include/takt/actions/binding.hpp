#pragma once

#include <array>
#include <compare>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "takt/input/button.hpp"

namespace takt {

/// The inputs that are not buttons. Right and up are positive, for the mouse too.
enum class Analog : std::uint8_t {
  // clang-format off
  // From 0 to 1. They can stand for a button.
  LeftStickUp, LeftStickLeft, LeftStickDown, LeftStickRight,
  RightStickUp, RightStickLeft, RightStickDown, RightStickRight,
  LeftTrigger, RightTrigger,
  // A press and a release for each notch.
  WheelUp, WheelLeft, WheelDown, WheelRight,
  // For axes.
  LeftX, LeftY, RightX, RightY, WheelX, WheelY, MouseX, MouseY,
  // For sticks.
  LeftStick, RightStick, MouseMotion,
  // Motion, as the mouse's is: degrees that a pad turns, for an axis or a stick; the way of a finger
  // that is alone, for a stick; and doublings of the distance between two, for an axis.
  GyroX, GyroY, Gyro, TouchMotion, Pinch,
  // clang-format on
};
inline constexpr int analog_count = static_cast<int>(Analog::Pinch) + 1;

/// How a binding reads a joystick's axis.
enum class AxisUse : std::uint8_t {
  Whole,          ///< From -1 to 1, for an axis.
  Plus,           ///< The rest run from 0 to 1, and can stand for a button: one half of it,
  Minus,          ///< the other,
  Pedal,          ///< all of it from -1 up,
  ReversedPedal,  ///< or all of it from 1 down.
};

struct JoystickAxis {
  int axis = 0;
  AxisUse use = AxisUse::Whole;
  int joystick = any_joystick;
};

/// One input. A pad's is that of whichever pad the player has.
class Source {
 public:
  constexpr Source() = default;
  template <std::convertible_to<Button> Pressable>
  constexpr Source(Pressable given) {
    const Button button = given;
    index_ = static_cast<std::uint16_t>(
        (button.device() == Device::Pad ? button.on_unit(-1) : button).index());
  }
  constexpr Source(Analog analog)
      : index_(static_cast<std::uint16_t>(
            analog <= Analog::Pinch ? Button::count + static_cast<unsigned>(analog) : 0)) {}
  constexpr Source(JoystickAxis own) {
    if (own.axis >= 0 && own.axis < max_joystick_axes && own.use <= AxisUse::ReversedPedal &&
        own.joystick >= any_joystick && own.joystick < max_joysticks) {
      index_ = static_cast<std::uint16_t>(first_axis +
                                          ((own.joystick + 1) * max_joystick_axes + own.axis) * 8 +
                                          static_cast<int>(own.use));
    }
  }

  [[nodiscard]] constexpr bool is_button() const { return index_ < Button::count; }
  [[nodiscard]] constexpr Button button() const { return Button::from_index(index_); }
  [[nodiscard]] constexpr std::optional<JoystickAxis> joystick_axis() const {
    const int own = index_ - first_axis;
    if (own < 0) return std::nullopt;
    return JoystickAxis{own / 8 % max_joystick_axes, static_cast<AxisUse>(own % 8),
                        own / 8 / max_joystick_axes - 1};
  }
  /// Only if it is neither of those.
  [[nodiscard]] constexpr Analog analog() const {
    return static_cast<Analog>(index_ - Button::count);
  }
  [[nodiscard]] Device device() const;
  explicit constexpr operator bool() const { return index_ != 0; }

  friend constexpr auto operator<=>(Source, Source) = default;
  void serialize(Archive& archive);
  using PlainState = Source;  ///< A snapshot copies its memory.

 private:
  static constexpr int first_axis = Button::count + analog_count;

  std::uint16_t index_ = 0;
};

/// An input, and up to three that must be down before it. If all are modifier keys, or all are
/// buttons of a pad or a joystick, they may go down in any order. It lasts until the last one that
/// is written is let go; but a stick or an axis follows its modifiers.
struct Chord {
  constexpr Chord() = default;
  template <std::convertible_to<Source> AnySource>
  constexpr Chord(AnySource last) : source(last) {}
  /// As in `Chord{{Key::Control, Key::Shift}, Key::S}`. More than three give an empty chord.
  Chord(std::initializer_list<Source> held, Source last);

  /// Adds a modifier, in a fixed order. False if there is no room.
  bool add_modifier(Source modifier);
  [[nodiscard]] std::span<const Source> modifiers() const { return {held_.data(), count_}; }
  friend bool operator==(const Chord&, const Chord&) = default;
  void serialize(Archive& archive);
  using PlainState = Chord;  ///< A snapshot copies its memory.

  Source source;

 private:
  std::array<Source, 3> held_{};
  std::uint8_t count_ = 0;
};

/// One way to work an action: a chord, two for an axis, or four for a stick.
struct Binding {
  constexpr Binding() = default;
  template <std::convertible_to<Chord> AnyChord>
  constexpr Binding(AnyChord chord) : parts{Chord(chord)} {}

  static Binding axis(Chord negative, Chord positive);
  static Binding stick(Chord up, Chord left, Chord down, Chord right);

  [[nodiscard]] std::span<const Chord> chords() const { return {parts.data(), size}; }
  friend bool operator==(const Binding&, const Binding&) = default;
  void serialize(Archive& archive);
  using PlainState = Binding;  ///< A snapshot copies its memory.

  std::array<Chord, 4> parts{};
  std::uint8_t size = 1;
};

[[nodiscard]] std::string name(Source source);
/// The text that binding files use: "Control+S", "A / D", "WASD".
[[nodiscard]] std::string to_string(const Binding& binding);

struct ParsedBinding {
  std::optional<Binding> binding;
  std::string error;  ///< Without a binding: the cause, and the nearest valid name.
};
/// Ignores letter case and spacing, and takes the usual aliases.
[[nodiscard]] ParsedBinding parse_binding(std::string_view text);

}  // namespace takt
