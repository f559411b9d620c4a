#pragma once

#include <array>
#include <string_view>

#include "takt/actions/binding.hpp"
#include "takt/input/vec.hpp"

namespace takt::detail {

/// A physical thing that moves. A context that consumes any use of one consumes it whole.
enum class Channel : std::uint8_t {
  LeftStick,
  RightStick,
  LeftTrigger,
  RightTrigger,
  Wheel,
  Mouse
};
inline constexpr unsigned channel_count = 6;

enum class Shape : std::uint8_t { Half, Notch, Line, Plane };

struct AnalogInfo {
  std::string_view name;
  Channel channel;
  Shape shape;
  Vec2 direction;  ///< What it reads of its channel.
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
}};

[[nodiscard]] constexpr const AnalogInfo& info(Source source) {
  return analogs[static_cast<std::size_t>(source.analog())];
}

/// A button is like half an axis.
[[nodiscard]] constexpr Shape shape_of(Source source) {
  return source.is_button() ? Shape::Half : info(source).shape;
}

[[nodiscard]] constexpr Channel channel_of(PadAxis axis) {
  const auto index = static_cast<int>(axis);
  return static_cast<Channel>(index < 4 ? index / 2 : index - 2);
}

/// What `source` makes of its channel's state or motion. All but a plane give an x alone.
[[nodiscard]] inline Vec2 read(Source source, Vec2 channel) {
  const AnalogInfo& analog = info(source);
  if (analog.shape == Shape::Plane) return channel;
  const float along = channel.x * analog.direction.x + channel.y * analog.direction.y;
  return {analog.shape == Shape::Line || along > 0 ? along : 0, 0};
}

/// A pad's channel, from its axes.
[[nodiscard]] inline Vec2 state_of(Channel channel, const std::array<float, pad_axis_count>& axes) {
  const auto index = static_cast<std::size_t>(channel);
  return index < 2 ? Vec2{axes[2 * index], axes[2 * index + 1]} : Vec2{axes[index + 2], 0};
}

}  // namespace takt::detail
