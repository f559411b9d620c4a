#pragma once

#include <array>
#include <string_view>

#include "takt/actions/binding.hpp"
#include "takt/input/event.hpp"

namespace takt::detail {

/// A physical thing that moves. A context that consumes any use of one consumes it whole.
enum class Channel : std::uint8_t {
  LeftStick,
  RightStick,
  LeftTrigger,
  RightTrigger,
  Wheel,
  Mouse,
  Gyro,
  Drag,
  Pinch,
  JoystickAxis,  ///< The first. The others follow it.
};
inline constexpr unsigned channel_count =
    static_cast<unsigned>(Channel::JoystickAxis) + max_joystick_axes;

[[nodiscard]] constexpr Device device_of(Channel channel) {
  if (channel >= Channel::Drag)
    return channel >= Channel::JoystickAxis ? Device::Joystick : Device::Touch;
  return channel == Channel::Wheel || channel == Channel::Mouse ? Device::Mouse : Device::Pad;
}

/// A pad's or a joystick's. A pad has fewer.
using Axes = std::array<float, max_joystick_axes>;

enum class Shape : std::uint8_t { Half, Notch, Line, Plane };

struct AnalogInfo {
  std::string_view name;
  Channel channel;
  Shape shape;
  Vec2 direction;         ///< What it reads of its channel.
  bool is_pedal = false;  ///< It runs from 0 to 1 over the whole of its axis.
};

inline constexpr Vec2 up{0, 1};
inline constexpr Vec2 left{-1, 0};
inline constexpr Vec2 down{0, -1};
inline constexpr Vec2 right{1, 0};

inline constexpr std::array<AnalogInfo, analog_count> analogs{{
    {"Pad Left Stick Up", Channel::LeftStick, Shape::Half, up},
    {"Pad Left Stick Left", Channel::LeftStick, Shape::Half, left},
    {"Pad Left Stick Down", Channel::LeftStick, Shape::Half, down},
    {"Pad Left Stick Right", Channel::LeftStick, Shape::Half, right},
    {"Pad Right Stick Up", Channel::RightStick, Shape::Half, up},
    {"Pad Right Stick Left", Channel::RightStick, Shape::Half, left},
    {"Pad Right Stick Down", Channel::RightStick, Shape::Half, down},
    {"Pad Right Stick Right", Channel::RightStick, Shape::Half, right},
    {"Pad Left Trigger", Channel::LeftTrigger, Shape::Half, right},
    {"Pad Right Trigger", Channel::RightTrigger, Shape::Half, right},
    {"Wheel Up", Channel::Wheel, Shape::Notch, up},
    {"Wheel Left", Channel::Wheel, Shape::Notch, left},
    {"Wheel Down", Channel::Wheel, Shape::Notch, down},
    {"Wheel Right", Channel::Wheel, Shape::Notch, right},
    {"Pad Left X", Channel::LeftStick, Shape::Line, right},
    {"Pad Left Y", Channel::LeftStick, Shape::Line, up},
    {"Pad Right X", Channel::RightStick, Shape::Line, right},
    {"Pad Right Y", Channel::RightStick, Shape::Line, up},
    {"Wheel X", Channel::Wheel, Shape::Line, right},
    {"Wheel Y", Channel::Wheel, Shape::Line, up},
    {"Mouse X", Channel::Mouse, Shape::Line, right},
    {"Mouse Y", Channel::Mouse, Shape::Line, up},
    {"Pad Left Stick", Channel::LeftStick, Shape::Plane, {}},
    {"Pad Right Stick", Channel::RightStick, Shape::Plane, {}},
    {"Mouse Motion", Channel::Mouse, Shape::Plane, {}},
    {"Pad Gyro X", Channel::Gyro, Shape::Line, right},
    {"Pad Gyro Y", Channel::Gyro, Shape::Line, up},
    {"Pad Gyro", Channel::Gyro, Shape::Plane, {}},
    {"Touch Motion", Channel::Drag, Shape::Plane, {}},
    {"Touch Pinch", Channel::Pinch, Shape::Line, right},
}};

/// By `AxisUse`. The name follows that of the axis.
inline constexpr std::array<AnalogInfo, 5> axis_uses{{
    {"", Channel::JoystickAxis, Shape::Line, right},
    {" Plus", Channel::JoystickAxis, Shape::Half, right},
    {" Minus", Channel::JoystickAxis, Shape::Half, left},
    {" Pedal", Channel::JoystickAxis, Shape::Half, right, true},
    {" Reversed Pedal", Channel::JoystickAxis, Shape::Half, left, true},
}};

[[nodiscard]] constexpr Channel channel_of_joystick(int axis) {
  return static_cast<Channel>(static_cast<int>(Channel::JoystickAxis) + axis);
}

[[nodiscard]] constexpr AnalogInfo info(Source source) {
  const std::optional<JoystickAxis> axis = source.joystick_axis();
  if (!axis) return analogs[static_cast<std::size_t>(source.analog())];
  AnalogInfo own = axis_uses[static_cast<std::size_t>(axis->use)];
  own.channel = channel_of_joystick(axis->axis);
  return own;
}

/// A button is like half an axis.
[[nodiscard]] constexpr Shape shape_of(Source source) {
  return source.is_button() ? Shape::Half : info(source).shape;
}

[[nodiscard]] constexpr Channel channel_of(PadAxis axis) {
  const auto index = static_cast<int>(axis);
  return static_cast<Channel>(index < 4 ? index / 2 : index - 2);
}

/// Of an event of a pad's or a joystick's axis.
[[nodiscard]] constexpr Channel channel_of(const Event& event) {
  return event.type == EventType::PadAxis ? channel_of(event.axis)
                                          : channel_of_joystick(static_cast<int>(event.axis));
}

/// What `source` makes of its channel's state or motion. All but a plane give an x alone.
[[nodiscard]] inline Vec2 read(Source source, Vec2 channel) {
  const AnalogInfo analog = info(source);
  if (analog.shape == Shape::Plane) return channel;
  const float along = channel.x * analog.direction.x + channel.y * analog.direction.y;
  if (analog.is_pedal) return {along == 0 ? 0 : (along + 1) / 2, 0};
  return {analog.shape == Shape::Line || along > 0 ? along : 0, 0};
}

/// A pad's or a joystick's channel, from its axes.
[[nodiscard]] inline Vec2 state_of(Channel channel, const Axes& axes) {
  const auto index = static_cast<std::size_t>(channel);
  if (channel >= Channel::JoystickAxis)
    return {axes[index - static_cast<std::size_t>(Channel::JoystickAxis)], 0};
  return index < 2 ? Vec2{axes[2 * index], axes[2 * index + 1]} : Vec2{axes[index + 2], 0};
}

}  // namespace takt::detail
