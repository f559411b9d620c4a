#include "takt/input/event_queue.hpp"

#include <algorithm>
#include <cmath>

#include "frontend/privacy.hpp"
#include "frontend/quantised.hpp"
#include "frontend/touch_screen.hpp"
#include "input/physical.hpp"
#include "support/log.hpp"
#include "support/utf8.hpp"
#include "time/real_clock.hpp"

namespace takt {
namespace {

constexpr double same_instant = 0.0015;  // some systems stamp whole milliseconds
constexpr double double_click_seconds = 0.5;
constexpr float double_click_distance = 4;

// The physical key meant: `Key::Shift` is the left one.
Key physical(Key key, Key fallback) {
  if (Button(key) == Key::Unknown) [[unlikely]]
    key = Button(fallback) == Key::Unknown ? Key::Unknown : fallback;
  return key >= Key::Shift && key <= Key::Super ? key_after(key, 4) : key;
}

bool is_numpad_digit(Key key) {
  return (key >= Key::Numpad0 && key <= Key::Numpad9) || key == Key::NumpadDecimal;
}

}  // namespace

Vec2 EventQueue::Remainder::add_and_round(Vec2 motion) {
  const auto take = [](double& left, float added) {
    left += std::clamp(added, -1e6F, 1e6F);
    const double taken = std::round(left * 256) / 256;
    left -= taken;
    return static_cast<float>(taken) + 0.0F;  // never -0
  };
  return {take(x, motion.x), take(y, motion.y)};
}

double EventQueue::now() const {
  return clock_.state.now.seconds() + clock_.unrecorded_into_frame();
}

EventQueue::EventQueue(const detail::RealClock& clock, const detail::Log& log)
    : clock_(clock), log_(log) {}
EventQueue::~EventQueue() = default;

void EventQueue::take(std::vector<Event>& batch, double seconds) {
  if (screen_) screen_->note_time(blank_.time + seconds);
  // The false press has not come, so the release was a true one.
  if (false_shift_ != Key::Unknown && !is_down(position(wrapped_)))
    key_up(false_shift_, false_shift_);
  batch.clear();
  batch.swap(events_);
  ++frames_;
  just_focused_ = overflowed_ = false;
}

bool EventQueue::refuse_overflow() {
  if (!std::exchange(overflowed_, true)) {
    log_.refuse("events", "max_queued_events are waiting for a frame; only releases are taken");
  }
  return false;
}

bool EventQueue::is_finite(const char* call, Vec2 value) const {
  if (std::isfinite(value.x) && std::isfinite(value.y)) return true;
  log_.refuse(call, std::isfinite(value.x) ? value.y : value.x, "the value must be finite");
  return false;
}

double EventQueue::seconds_of(const EventTime& time) const {
  return time ? time->seconds : blank_.time;
}

void EventQueue::refuse_time(double seconds) const {
  log_.refuse("event time", seconds, "it must be finite; the event is kept without it");
}

Event& EventQueue::push(EventType type, const EventTime& time) {
  const bool is_timed = time && std::isfinite(time->seconds);
  if (time && !is_timed) refuse_time(time->seconds);
  Event& event = events_.emplace_back(blank_);
  event.type = type;
  if (is_timed) event.time = time->seconds;
  if (private_) [[unlikely]]
    detail::keep_secret(event);
  return event;
}

Event& EventQueue::push_button(EventType type, Button button, const EventTime& time) {
  Event& event = push(type, time);
  detail::set_button(event, button, labels_[static_cast<std::size_t>(button.key())]);
  if (button.device() == Device::Mouse) event.value = mouse_;
  if (private_) [[unlikely]]
    detail::keep_secret(event);
  down_[button.index()] = type != EventType::Up;
  return event;
}

void EventQueue::release(Button button, bool cancelled, const EventTime& time) {
  if (!is_down(button)) return;
  if (button.key() == false_shift_) false_shift_ = Key::Unknown;
  Event& event = push_button(EventType::Up, button, time);
  if (cancelled) event.cancelled = true;
}

void EventQueue::cancel(Button button, const EventTime& time) { release(button, true, time); }

void EventQueue::cancel_last_releases(std::size_t count) {
  for (std::size_t i = events_.size() - std::min(count, events_.size()); i < events_.size(); ++i) {
    Event& event = events_[i];
    const bool centres = detail::is_axis(event) && std::abs(event.value.x) <= detail::known_centre;
    if (event.type == EventType::Up || centres) event.cancelled = true;
  }
}

Key EventQueue::position_of(Key label) const {
  label = physical(label, label);
  const auto is_pressed_at = [&](Key place) {
    return is_down(position(place)) && labels_[static_cast<std::size_t>(place)] == label;
  };
  if (is_pressed_at(label)) [[likely]]
    return label;
  const Key last = places_[static_cast<std::size_t>(label)];
  return is_pressed_at(last) ? last : label;
}

void EventQueue::key_down(Key label, Key position, const EventTime& time) {
  const Key place = physical(position, label);
  if (place == Key::RightAlt && altgr_filter_) drop_false_control(time);
  if (place == false_shift_) return void(false_shift_ = Key::Unknown);
  if (is_numpad_digit(place) && !is_down(takt::position(place))) drop_false_shift(place, time);
  if (is_down(takt::position(place))) return key_repeat(label, place, time);
  label = physical(label, place);
  const bool comes_with_focus =
      just_focused_ ||
      (time && focused_at_ && std::abs(time->seconds - *focused_at_) < same_instant);
  const bool swallowed = is_input_methods(label, time) || (comes_with_focus && label == Key::Tab);
  if (place == Key::Unknown || swallowed || keyboard_captured_ || !has_room()) return;
  labels_[static_cast<std::size_t>(place)] = label;
  if (place != label) places_[static_cast<std::size_t>(label)] = place;
  Event& event = push_button(EventType::Down, takt::position(place), time);
  if (comes_with_focus && is_modifier(label)) event.quiet = true;
}

bool EventQueue::is_input_methods(Key label, const EventTime& time) const {
  // Some systems send the key that ended a composition just after its text.
  const bool is_composing =
      composing_ || (composed_at_ && std::abs(seconds_of(time) - *composed_at_) < same_instant);
  return is_composing &&
         ((label >= Key::Left && label <= Key::PageDown) || label == Key::NumpadEnter);
}

void EventQueue::drop_false_control(const EventTime& time) {
  if (events_.empty()) return;
  const Event& last = events_.back();
  if (last.type == EventType::Down && last.position == Key::LeftControl &&
      std::abs(last.time - seconds_of(time)) < same_instant) {
    down_[last.button.index()] = false;
    events_.pop_back();
  }
}

void EventQueue::drop_false_shift(Key numpad_key, const EventTime& time) {
  if (false_shift_ != Key::Unknown) wrapped_ = numpad_key;
  if (events_.empty() || false_shift_ != Key::Unknown) return;
  const Event& last = events_.back();
  if (last.type == EventType::Up && !last.cancelled && either_side(last.position) == Key::Shift &&
      std::abs(last.time - seconds_of(time)) < same_instant) {
    down_[last.button.index()] = true;
    false_shift_ = last.position;
    wrapped_ = numpad_key;
    events_.pop_back();
  }
}

void EventQueue::key_up(Key key, const EventTime& time) {
  release(position(position_of(key)), false, time);
}

void EventQueue::key_up(Key label, Key position, const EventTime& time) {
  release(takt::position(physical(position, label)), false, time);
}

void EventQueue::key_repeat(Key label, Key position, const EventTime& time) {
  const Button button = takt::position(physical(position, label));
  if (is_down(button) && !composing_ && has_room()) push_button(EventType::Repeat, button, time);
}

void EventQueue::text(std::string_view utf8, const EventTime& time) {
  if (utf8.empty() || keyboard_captured_) return;
  if (composing_) composition({}, time);
  push_text(EventType::Text, utf8, time);
}

void EventQueue::composition(std::string_view utf8, const EventTime& time) {
  if (utf8.empty() ? !composing_ : keyboard_captured_) return;
  composing_ = !utf8.empty();
  push_text(EventType::Composition, utf8, time);
  if (!composing_) composed_at_ = events_.back().time;
}

void EventQueue::push_text(EventType type, std::string_view utf8, const EventTime& time) {
  if (!utf8.empty() && !has_room()) return;
  Event* event = &push(type, time);
  bool damaged = false;
  while (!utf8.empty()) {
    const std::size_t size = detail::first_code_point(utf8).size;
    const std::string_view piece = size == 0 ? "\xEF\xBF\xBD" : utf8.substr(0, size);
    damaged = damaged || size == 0;
    utf8.remove_prefix(std::max<std::size_t>(size, 1));
    if (event->size + piece.size() > event->bytes.size()) {
      if (!has_room()) break;
      event = &push(type, event->time);
      event->continues = true;
    }
    for (const char byte : piece) event->bytes[event->size++] = byte;
  }
  if (damaged) log_.write("text: bytes that are not UTF-8 were replaced with U+FFFD");
}

void EventQueue::cancel_device(Device device, int unit, const EventTime& time) {
  for (unsigned index = 0; index < Button::count; ++index) {
    const Button button = Button::from_index(index);
    if (!down_[index] || button.device() != device || (unit >= 0 && button.unit() != unit))
      continue;
    cancel(button, time);
    if (button.unit() >= 0) cut_.push_back(button);
  }
}

void EventQueue::set_captured(bool keyboard, bool mouse) {
  if (keyboard && !keyboard_captured_) cancel_device(Device::Keyboard, -1, {});
  if (mouse && !mouse_captured_) cancel_device(Device::Mouse, -1, {});
  keyboard_captured_ = keyboard;
  mouse_captured_ = mouse;
}

void EventQueue::focus_lost(const EventTime& time) {
  if (screen_) screen_->cancel_all(time);
  for (const Device device : {Device::Keyboard, Device::Mouse, Device::Pad, Device::Joystick})
    cancel_device(device, -1, time);
  for (std::size_t unit = 0; unit < controllers_.size(); ++unit) centre_axes(unit, time);
  has_focus_ = false;
  composition({}, time);
  just_focused_ = false;
  if (has_room()) push(EventType::FocusLost, time);
}

void EventQueue::focus_gained(const EventTime& time) {
  just_focused_ = true;
  focused_at_ = seconds_of(time);
  has_focus_ = true;
  if (has_room()) push(EventType::FocusGained, time);
  for (std::size_t unit = 0; unit < controllers_.size(); ++unit) {
    for (std::size_t axis = 0; axis < max_joystick_axes; ++axis) {
      const float value = std::exchange(controllers_[unit].cut[axis], 0);
      if (Event* event = value != 0 ? push_axis(unit, axis, value, time) : nullptr)
        event->quiet = true;
    }
  }
}

void EventQueue::mouse_down(MouseButton button, const EventTime& time) {
  if (Button(button) == Button() || is_down(button) || mouse_captured_ || !has_room()) return;
  Event& event = push_button(EventType::Down, button, time);
  const Vec2 moved = mouse_ - last_click_.position;
  const bool follows = last_click_.button == button &&
                       event.time - last_click_.time <= double_click_seconds &&
                       std::max(std::abs(moved.x), std::abs(moved.y)) <= double_click_distance;
  event.clicks = static_cast<std::uint8_t>(follows ? last_click_.count % 254 + 1 : 1);
  last_click_ = {button, event.clicks, mouse_, event.time};
}

void EventQueue::mouse_up(MouseButton button, const EventTime& time) {
  release(button, false, time);
}

void EventQueue::mouse_move(Vec2 position, Vec2 motion, const EventTime& time) {
  if (!is_finite("mouse_move", position) || !is_finite("mouse_move", motion) || !has_room()) return;
  Event& event = push(EventType::MouseMove, time);
  event.value = mouse_ = detail::quantised(position);
  event.motion = motion_remainder_.add_and_round(motion);
}

void EventQueue::wheel(Vec2 notches, const EventTime& time) {
  if (!is_finite("wheel", notches) || mouse_captured_ || !has_room()) return;
  push(EventType::Wheel, time).motion = wheel_remainder_.add_and_round(notches);
}

detail::TouchScreen& EventQueue::screen() {
  if (!screen_) screen_ = std::make_unique<detail::TouchScreen>(*this);
  return *screen_;
}

void EventQueue::finger_down(std::int64_t finger, Vec2 position, const EventTime& time) {
  if (is_finite("finger_down", position) && !mouse_captured_ && has_room())
    screen().put_down(finger, detail::quantised(position), time);
}

void EventQueue::finger_move(std::int64_t finger, Vec2 position, const EventTime& time) {
  if (is_finite("finger_move", position) && has_room())
    screen().move(finger, detail::quantised(position), time);
}

void EventQueue::finger_up(std::int64_t finger, const EventTime& time) {
  screen().lift(finger, false, time);
}

void EventQueue::finger_cancelled(std::int64_t finger, const EventTime& time) {
  screen().lift(finger, true, time);
}

void EventQueue::set_touch_regions(std::span<const TouchRegion> regions) {
  const auto is_valid = [](const TouchRegion& each) {
    return each.reach > 0 && Button(each.button) != Button();
  };
  if (!std::ranges::all_of(regions, is_valid))
    return log_.refuse("set_touch_regions", "a region needs a pad's button, and a reach above 0");
  screen().regions.assign(regions.begin(), regions.end());
}

std::optional<Vec2> EventQueue::touch_stick_origin(TouchRegion::Stick stick) const {
  return screen_ ? screen_->origin_of(stick) : std::nullopt;
}

}  // namespace takt
