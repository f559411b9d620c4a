// Listening for an input. rebinding.cpp puts it in a slot.

#include <algorithm>
#include <cmath>

#include "actions/binding_values.hpp"
#include "context/player_access.hpp"

namespace takt {
namespace {

using detail::PlayerAccess;

// By position where the layout matters, so that a change of layout moves nothing.
Source source_of(const Event& event) {
  if (event.button.device() != Device::Keyboard) return event.button;
  return KeyboardLayout::varies(event.position) ? position(event.position) : Button(event.key);
}

std::optional<Source> analog_source(detail::Channel channel, Vec2 state, float threshold) {
  for (auto analog = Analog::LeftStickUp; analog <= Analog::WheelRight;
       analog = static_cast<Analog>(static_cast<int>(analog) + 1)) {
    if (detail::info(analog).channel == channel && detail::read(analog, state).x >= threshold)
      return analog;
  }
  return std::nullopt;
}

// A wheel and its pedals both have a first axis, so bindings must then say whose they mean.
bool has_several_joysticks(const PlayerAccess& player) {
  int count = 0;
  for (int joystick = 0; joystick < max_joysticks; ++joystick) {
    if (player.core.input.joystick_connected(joystick) &&
        player.people.bindings().owns(player.person(), Device::Joystick, joystick))
      ++count;
  }
  return count > 1;
}

// The source of `modifiers`, if it has one, is a modifier too.
Chord followed_by(Chord modifiers, Source source) {
  if (modifiers.source) modifiers.add_modifier(either_side(modifiers.source.button().key()));
  modifiers.source = source;
  return modifiers;
}

}  // namespace

void PlayerActions::listen() {
  cancel_listening();
  listening_ = true;
  resting_axes_.clear();
  for (const detail::Axes& axes : core_.frontend.input.keys.axes)
    resting_axes_.insert(resting_axes_.end(), axes.begin(), axes.end());
  subscription_ = core_.input.listen([this](const Event& event) { return hear(event); });
}

void PlayerActions::cancel_listening() {
  listening_ = false;
  modifiers_down_ = {};
  heard_.reset();
  subscription_ = {};
}

std::optional<Chord> PlayerActions::heard() const {
  return heard_in_frame_ == core_.frontend.events.frames() ? heard_ : std::nullopt;
}

std::optional<Source> PlayerActions::hear_axis(const Event& event) {
  const detail::PlayerInput& people = core_.frontend.input;
  const std::size_t unit = detail::unit_of(event);
  const auto index = static_cast<std::size_t>(event.axis);
  const float value = event.value.x;
  if (event.type == EventType::PadAxis) {
    // One that was pushed already must come back first. One that starts at its end rests there.
    if (std::abs(people.keys.axes[unit][index]) >= 0.5F ||
        (value == -1 && !people.has_heard(unit, event.axis)))
      return std::nullopt;
    detail::Axes axes{};
    axes[index] = value;
    return analog_source(detail::channel_of(event),
                         detail::state_of(detail::channel_of(event), axes), 0.5F);
  }
  float& rest = resting_axes_[unit * max_joystick_axes + index];
  if (event.quiet || event.cancelled) rest = value;
  // A pedal is caught at half its way, where it starts to hold a button.
  const bool is_pedal = std::abs(rest) > 0.8F;
  if (is_pedal ? value * rest > 0 : std::abs(value) < 0.5F || std::abs(value - rest) < 0.5F)
    return std::nullopt;
  const AxisUse use = is_pedal    ? (rest < 0 ? AxisUse::Pedal : AxisUse::ReversedPedal)
                      : value > 0 ? AxisUse::Plus
                                  : AxisUse::Minus;
  return JoystickAxis{static_cast<int>(index), use, event.pad};
}

Verdict PlayerActions::hear(const Event& event) {
  const PlayerAccess player(core_, index_);
  const Device device = detail::device_of(event);
  if (event.type == EventType::Down && event.key == Key::Escape)
    return cancel_listening(), Verdict::Take;
  if (!player.people.bindings().owns(player.person(), device, event.pad)) return Verdict::Pass;

  std::optional<Source> source;
  if (event.type == EventType::Down && !event.quiet) {
    source = source_of(event);
    // A modifier waits to see whether a key follows.
    if (is_modifier(event.key)) {
      modifiers_down_ = followed_by(modifiers_down_, *source);
      return Verdict::Take;
    }
  } else if (event.type == EventType::Up && is_modifier(event.key) && modifiers_down_.source) {
    if (event.cancelled) modifiers_down_ = {};
    if (!event.cancelled) source = std::exchange(modifiers_down_.source, {});
  } else if (event.type == EventType::Wheel) {
    source = analog_source(detail::Channel::Wheel, event.motion, 0.01F);
  } else if (detail::is_axis(event)) {
    source = hear_axis(event);
  }
  if (!source) return Verdict::Pass;
  if (device == Device::Joystick && !has_several_joysticks(player))
    source = detail::on_any_unit(*source);

  const Chord chord = followed_by(modifiers_down_, *source);
  cancel_listening();
  heard_ = chord;
  heard_in_frame_ = core_.frontend.events.frames();
  return detail::is_axis(event) ? Verdict::Quiet : Verdict::Take;
}

}  // namespace takt
