#pragma once

// The ids that the codec's writer and reader share. docs/step-input.md describes the format, and
// command_fields.hpp has the commands' ids. Recordings hold them all, so none ever changes.

#include <array>
#include <cstdint>

#include "takt/step/codec.hpp"

namespace takt::detail::codec {

/// An item's first byte.
enum Tag : std::uint8_t {
  Text = 0x01,
  Composition = 0x02,
  FocusLost = 0x03,
  FocusGained = 0x04,
  PadConnected = 0x05,
  PadDisconnected = 0x06,
  PadAxis = 0x07,
  Wheel = 0x08,
  MouseMoveBy = 0x09,       // the position moves by the motion
  MouseMoveInPlace = 0x0A,  // it stays, as that of a captured cursor does
  MouseMoveTo = 0x0B,
  Marks = 0x0F,  // of the event that follows
  // Each of these, plus the place of the event's type in `button_changes`.
  KeyChange = 0x10,
  LabelledKeyChange = 0x14,
  MouseButtonChange = 0x18,
  PadButtonChange = 0x1C,
  JoystickButtonChange = 0x20,
  TouchChange = 0x24,
  FirstLaterEvent = 0x28,  // plus the place of its type in `later_events`; up to 0x3F are free
  FirstEdge = 0x40,        // plus the player, and 8 times the place of the change in `changes`
  FirstCommand = 0x80,
};

enum Mark : unsigned {
  Cancelled = 1,
  Blocked = 2,
  Quiet = 4,
  Paused = 8,
  Continues = 16,
  InMenu = 32,
  OfTouch = 64,
};

inline constexpr std::array button_changes{EventType::Down, EventType::Up, EventType::Repeat};
/// Each has the pad, the joystick or the finger, and then what its row says.
struct LaterEvent {
  EventType type;
  bool has_axis = false;
  bool has_place = false;
  bool has_motion = false;
};
inline constexpr std::array later_events{
    LaterEvent{.type = EventType::JoystickAxis, .has_axis = true},
    LaterEvent{.type = EventType::JoystickConnected},
    LaterEvent{.type = EventType::JoystickDisconnected},
    LaterEvent{.type = EventType::Gyro, .has_motion = true},
    LaterEvent{.type = EventType::FingerDown, .has_place = true},
    LaterEvent{.type = EventType::FingerMove, .has_place = true, .has_motion = true},
    LaterEvent{.type = EventType::FingerUp, .has_place = true},
    LaterEvent{.type = EventType::Pinch, .has_motion = true}};
inline constexpr std::array changes{ActionInput::Change::Plain, ActionInput::Change::Slide,
                                    ActionInput::Change::Quiet, ActionInput::Change::CutOff,
                                    ActionInput::Change::Motion};
inline constexpr std::array forms{ActionInput::Form::Whole, ActionInput::Form::Half,
                                  ActionInput::Form::Key};

/// An action's value is one of these, by its place, or is given in one of the three ways below.
inline constexpr std::array usual_values{Vec2{0, 0}, Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1},
                                         Vec2{0, -1}};
enum ValueCode : unsigned { OnlyX = 5, XAndY = 6, AsTheMouseMoved = 7 };

/// A name is 0 for none, 1 before the 8 bytes of a new one, or 2 plus the place of a known one.
enum NameCode : unsigned { NoName = 0, NewName = 1, FirstKnownName = 2 };

/// A number is a count of parts of 1. The grid is the first of these that holds it exactly, and is
/// told by as many low 1 bits as its place, and then a 0. Three 1 bits come before a plain float.
inline constexpr std::array grids{1.0, 256.0, 32768.0};

/// What an action that is bound to the mouse gets of its motion: up is positive.
[[nodiscard]] inline Vec2 as_action(Vec2 motion) { return Vec2{motion.x, -motion.y} + Vec2{}; }

}  // namespace takt::detail::codec
