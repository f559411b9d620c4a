#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "takt/input/button.hpp"
#include "takt/input/vec.hpp"

namespace takt {

enum class EventType : std::uint8_t {
  Down,         ///< Of `button`. A key also has a `key` and a `position`.
  Up,           ///< The same, with the `key` of its press.
  Repeat,       ///< The system's key repeat.
  Text,         ///< Longer text comes as several events, split between code points.
  Composition,  ///< An input method's unfinished text, which replaces the last; empty at its end.
  FocusLost,    ///< Comes after the releases that it causes.
  FocusGained,
  MouseMove,  ///< To `value`, by `motion`.
  Wheel,      ///< By `motion`, in notches: right and away from the user are positive.
  PadAxis,    ///< `axis` of `pad` is now `value.x`.
  PadConnected,
  PadDisconnected,  ///< Comes after the releases that it causes.
  JoystickAxis,     ///< The axis with the number `axis` of the joystick `pad` is now `value.x`.
  JoystickConnected,
  JoystickDisconnected,
  Gyro,        ///< `pad` has turned by `motion`, in degrees: right and up are positive.
  FingerDown,  ///< At `value`. For these three, `pad` is the finger's id.
  FingerMove,  ///< To `value`, by `motion`.
  FingerUp,
  Pinch,  ///< Two fingers have moved apart by `motion.x` doublings of their distance.
};

struct Event {
  [[nodiscard]] std::string_view text() const { return {bytes.data(), size}; }

  EventType type = EventType::Down;
  Key key = Key::Unknown;       ///< The label.
  Key position = Key::Unknown;  ///< Where it is, as on a US keyboard.
  std::uint8_t pad = 0;         ///< Or the joystick.
  Button button;                ///< The physical one: a key's position, or the button of one pad.
  PadAxis axis = PadAxis::LeftX;
  std::uint8_t clicks = 0;  ///< Of a mouse press: 2 for a double click, and so on.

  bool cancelled : 1 = false;  ///< The player did not let go: focus or the device was lost.
  bool blocked : 1 = false;    ///< Only `raw()` shows it.
  bool quiet : 1 = false;      ///< The button is found to be down, which is no press.
  bool paused : 1 = false;     ///< It came while the game was paused.
  bool continues : 1 = false;  ///< This text follows on from the event before.

  bool secret : 1 = false;    ///< Text or a key's press, while `Input::is_private`.
  bool in_menu : 1 = false;   ///< It came under a block that was called between steps.
  bool of_touch : 1 = false;  ///< A region of the screen works this pad.
  std::uint8_t size = 0;
  std::array<char, 14> bytes{};
  Vec2 value;
  Vec2 motion;
  /// Seconds on the real clock. That is local to one run, so inside a step this is 0.
  double time = 0;

  friend bool operator==(const Event&, const Event&) = default;
  void serialize(Archive& archive);
  using PlainState = Event;  ///< A snapshot copies its memory.
};

}  // namespace takt
