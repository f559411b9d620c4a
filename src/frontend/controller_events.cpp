// The part of `EventQueue` that takes what pads and joysticks do.

#include "actions/vectors.hpp"
#include "frontend/quantised.hpp"
#include "input/physical.hpp"
#include "support/log.hpp"
#include "takt/input/event_queue.hpp"

namespace takt {

using detail::unit_of_joystick;

bool EventQueue::is_pad(int pad) const {
  if (pad >= 0 && pad < max_pads) return true;
  log_.refuse("pad", pad, "pads are numbered from 0 to 15");
  return false;
}

bool EventQueue::is_joystick(int joystick) const {
  if (joystick >= 0 && joystick < max_joysticks) return true;
  log_.refuse("joystick", joystick, "joysticks are numbered from 0 to 7");
  return false;
}

bool EventQueue::is_live(std::size_t unit, const EventTime& time) {
  if (controllers_[unit].link == Link::Unseen) connect(unit, time);
  return controllers_[unit].link == Link::Connected;
}

void EventQueue::connect(std::size_t unit, const EventTime& time) {
  if (has_room() && std::exchange(controllers_[unit].link, Link::Connected) != Link::Connected)
    detail::set_unit(push(EventType::PadConnected, time), EventType::PadConnected, unit);
}

void EventQueue::disconnect(std::size_t unit, const EventTime& time) {
  Controller& own = controllers_[unit];
  const Device device = unit < max_pads ? Device::Pad : Device::Joystick;
  const auto number = static_cast<int>(unit % max_pads);
  if (own.link == Link::Connected) {
    cancel_device(device, number, time);
    centre_axes(unit, time);
    detail::set_unit(push(EventType::PadDisconnected, time), EventType::PadDisconnected, unit);
  }
  std::erase_if(cut_,
                [&](Button each) { return each.device() == device && each.unit() == number; });
  const PadStyle style = own.style;
  own = {};
  own.link = Link::Disconnected;
  own.style = style;
}

void EventQueue::press_on_controller(Button button, const EventTime& time) {
  if (button != Button() && !is_down(button) && std::ranges::count(cut_, button) == 0 && has_room())
    push_button(EventType::Down, button, time);
}

void EventQueue::release_on_controller(Button button, const EventTime& time) {
  std::erase(cut_, button);
  release(button, false, time);
}

Event* EventQueue::push_axis(std::size_t unit, std::size_t axis, float value,
                             const EventTime& time) {
  float& current = controllers_[unit].axes[axis];
  if (value == current || (value != 0 && !has_room())) return nullptr;
  Event& event = push(EventType::PadAxis, time);
  detail::set_unit(event, EventType::PadAxis, unit);
  event.axis = static_cast<PadAxis>(axis);
  event.value.x = current = value;
  return &event;
}

void EventQueue::centre_axes(std::size_t unit, const EventTime& time) {
  Controller& own = controllers_[unit];
  for (std::size_t axis = 0; axis < own.axes.size(); ++axis) {
    if (own.axes[axis] != 0) own.cut[axis] = own.axes[axis];
    if (Event* event = push_axis(unit, axis, 0, time)) event->cancelled = true;
  }
}

void EventQueue::set_axis(std::size_t unit, std::size_t axis, float value, const EventTime& time) {
  constexpr float at_rest = 0.15F;
  Controller& own = controllers_[unit];
  if (own.cut[axis] != 0 && std::abs(value) > at_rest) return void(own.cut[axis] = value);
  own.cut[axis] = 0;
  const bool is_first = unit >= max_pads && own.axes[axis] == 0;
  if (Event* event = push_axis(unit, axis, value, time)) event->quiet = is_first;
}

void EventQueue::set_pad_style(int pad, PadStyle style) {
  if (is_pad(pad)) controllers_[static_cast<std::size_t>(pad)].style = style;
}

PadStyle EventQueue::pad_style(int pad) const {
  return is_pad(pad) ? controllers_[static_cast<std::size_t>(pad)].style : PadStyle::Xbox;
}

void EventQueue::set_pad_driver(std::weak_ptr<PadDriver> driver) {
  pad_driver_ = std::move(driver);
  if (std::exchange(wants_gyros_, false)) start_gyros();
}

void EventQueue::start_gyros() {
  if (std::exchange(wants_gyros_, true)) return;
  if (const auto driver = pad_driver_.lock()) driver->start_gyros();
}

void EventQueue::pad_connected(int pad, const EventTime& time) {
  if (is_pad(pad)) connect(static_cast<std::size_t>(pad), time);
}

void EventQueue::pad_disconnected(int pad, const EventTime& time) {
  if (is_pad(pad)) disconnect(static_cast<std::size_t>(pad), time);
}

void EventQueue::pad_down(int pad, PadButton button, const EventTime& time) {
  if (is_pad(pad) && is_live(static_cast<std::size_t>(pad), time))
    press_on_controller(on_pad(pad, button), time);
}

void EventQueue::pad_up(int pad, PadButton button, const EventTime& time) {
  if (is_pad(pad)) release_on_controller(on_pad(pad, button), time);
}

void EventQueue::pad_axis(int pad, PadAxis axis, float value, const EventTime& time) {
  const auto index = static_cast<std::size_t>(axis);
  const auto unit = static_cast<std::size_t>(pad);
  if (index >= pad_axis_count || !is_finite("pad_axis", {value, 0}) || !is_pad(pad) ||
      !is_live(unit, time))
    return;
  if (axis >= PadAxis::LeftTrigger) value = std::max(value, 0.0F);
  set_axis(unit, index, detail::quantised(value, 1, 32768), time);
}

// A hand trembles by more than a gyro's noise, so a slow turn is not taken for drift.
Vec2 EventQueue::Stillness::note(Vec2 speed, double seconds) {
  constexpr float most_noise = 1;  // degrees a second, as the next is
  constexpr float most_drift = 5;
  if (detail::length(speed - mean) > most_noise || detail::length(speed) > most_drift) length = 0;
  length += seconds;
  mean += (speed - mean) * static_cast<float>(seconds / std::max(std::min(length, 10.0), seconds));
  if (length >= 1) drift = mean;
  return drift;
}

void EventQueue::pad_gyro(int pad, Vec2 speed, double seconds, const EventTime& time) {
  if (!is_finite("pad_gyro", speed) || !log_.accepts("pad_gyro", seconds) || !is_pad(pad) ||
      seconds == 0)
    return;
  seconds = std::min(seconds, max_delta);
  const Vec2 drift = controllers_[static_cast<std::size_t>(pad)].gyro.note(speed, seconds);
  pad_turn(pad, (speed - drift) * static_cast<float>(seconds), time);
}

void EventQueue::pad_turn(int pad, Vec2 degrees, const EventTime& time) {
  const auto unit = static_cast<std::size_t>(pad);
  if (!is_finite("pad_turn", degrees) || !is_pad(pad) || !is_live(unit, time) || !has_focus_ ||
      !has_room())
    return;
  const Vec2 motion = controllers_[unit].turn.add_and_round(degrees);
  if (motion == Vec2{}) return;
  Event& event = push(EventType::Gyro, time);
  event.pad = static_cast<std::uint8_t>(pad);
  event.motion = motion;
}

void EventQueue::joystick_connected(int joystick, const EventTime& time) {
  if (is_joystick(joystick)) connect(unit_of_joystick(joystick), time);
}

void EventQueue::joystick_disconnected(int joystick, const EventTime& time) {
  if (is_joystick(joystick)) disconnect(unit_of_joystick(joystick), time);
}

void EventQueue::joystick_down(int joystick, Button button, const EventTime& time) {
  if (button.device() == Device::Joystick && is_joystick(joystick) &&
      is_live(unit_of_joystick(joystick), time))
    press_on_controller(button.on_unit(joystick), time);
}

void EventQueue::joystick_up(int joystick, Button button, const EventTime& time) {
  if (button.device() == Device::Joystick && is_joystick(joystick))
    release_on_controller(button.on_unit(joystick), time);
}

void EventQueue::joystick_axis(int joystick, int axis, float value, const EventTime& time) {
  if (axis < 0 || axis >= max_joystick_axes || !is_finite("joystick_axis", {value, 0}) ||
      !is_joystick(joystick) || !is_live(unit_of_joystick(joystick), time))
    return;
  value = detail::quantised(value, 1, 32768);
  set_axis(unit_of_joystick(joystick), static_cast<std::size_t>(axis),
           value == 0 ? detail::known_centre : value, time);
}

}  // namespace takt
