#include "frontend/touch_screen.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "actions/vectors.hpp"

namespace takt::detail {
namespace {

// Ways are in the window's units, and times in seconds.
constexpr float tap_reach = 12;
constexpr float least_swipe = 50;
constexpr double long_press_time = 0.5;
constexpr double most_swipe_time = 0.5;

using Stick = TouchRegion::Stick;

bool is_in(const TouchRegion& region, Vec2 place) {
  const Vec2 way = place - region.corner;
  return way.x >= 0 && way.y >= 0 && way.x < region.size.x && way.y < region.size.y;
}

bool is_same_control(const TouchRegion& a, const TouchRegion& b) {
  return a.stick == b.stick && (a.stick != Stick::None || a.button == b.button);
}

}  // namespace

TouchScreen::Contact* TouchScreen::find(std::int64_t finger) {
  const auto found = std::ranges::find(contacts_, finger, &Contact::finger);
  return found == contacts_.end() ? nullptr : &*found;
}

std::optional<Vec2> TouchScreen::origin_of(Stick stick) const {
  for (const Contact& each : contacts_) {
    if (each.region && each.region->stick == stick) return each.start;
  }
  return std::nullopt;
}

float TouchScreen::spread() const {
  Vec2 apart;
  int count = 0;
  for (const Contact& each : contacts_) {
    if (!each.region) apart = each.place - apart, ++count;
  }
  return count == 2 ? length(apart) : 0;
}

void TouchScreen::put_down(std::int64_t finger, Vec2 place, const EventTime& time) {
  lift(finger, true, time);  // whose lifting has gone missing
  if (contacts_.size() == max_fingers) return;
  Contact own{finger, place, place, queue_.seconds_of(time), std::nullopt};
  for (const TouchRegion& region : regions) {
    // A stick has one finger.
    if (!is_in(region, place) || (region.stick != Stick::None && origin_of(region.stick))) continue;
    own.region = region;
    contacts_.push_back(own);
    return work(region, {}, true, false, time);
  }
  unsigned ids = 0;
  for (Contact& other : contacts_) {
    if (!other.region) other.is_alone = false, ids |= 1U << other.id;
  }
  own.id = static_cast<std::uint8_t>(std::countr_one(ids));
  own.is_alone = ids == 0;
  queue_.cancel(Touch::LongPress, time);
  push_finger(EventType::FingerDown, contacts_.emplace_back(own), time);
}

void TouchScreen::move(std::int64_t finger, Vec2 place, const EventTime& time) {
  Contact* own = find(finger);
  if (!own || place == own->place) return;
  if (own->region) {
    own->place = place;
    return work(*own->region, (place - own->start) * (1 / own->region->reach), true, false, time);
  }
  note_time(queue_.seconds_of(time));
  const float before = spread();
  const Vec2 motion = place - std::exchange(own->place, place);
  own->has_strayed = own->has_strayed || length(place - own->start) > tap_reach;
  push_finger(EventType::FingerMove, *own, time).motion = motion;
  if (before == 0) return;
  const Vec2 doublings =
      pinch_.add_and_round({std::log2(std::max(spread(), 1.0F) / std::max(before, 1.0F)), 0});
  if (doublings.x != 0) queue_.push(EventType::Pinch, time).motion = doublings;
}

void TouchScreen::lift(std::int64_t finger, bool is_cancelled, const EventTime& time) {
  if (!find(finger)) return;
  if (!is_cancelled) note_time(queue_.seconds_of(time));
  const Contact own = *find(finger);
  std::erase_if(contacts_, [&](const Contact& each) { return each.finger == finger; });
  if (own.region) {
    const auto shares = [&](const Contact& each) {
      return each.region && is_same_control(*each.region, *own.region);
    };
    if (std::ranges::none_of(contacts_, shares)) work(*own.region, {}, false, is_cancelled, time);
    return;
  }
  push_finger(EventType::FingerUp, own, time).cancelled = is_cancelled;
  if (queue_.is_down(Touch::LongPress)) {
    push_gesture(EventType::Up, Touch::LongPress, own.place, time);
    queue_.events_.back().cancelled = is_cancelled;
  } else if (const auto gesture = gesture_of(own, queue_.seconds_of(time) - own.down_at);
             gesture && !is_cancelled) {
    for (const EventType type : {EventType::Down, EventType::Up})
      push_gesture(type, *gesture, own.place, time);
  }
}

std::optional<Touch> TouchScreen::gesture_of(const Contact& lifted, double seconds) {
  const Vec2 way = lifted.place - lifted.start;
  if (!lifted.is_alone) return std::nullopt;
  if (!lifted.has_strayed) return Touch::Tap;
  if (seconds > most_swipe_time || length(way) < least_swipe) return std::nullopt;
  if (std::abs(way.x) > std::abs(way.y)) return way.x > 0 ? Touch::SwipeRight : Touch::SwipeLeft;
  return way.y > 0 ? Touch::SwipeDown : Touch::SwipeUp;
}

void TouchScreen::cancel_all(const EventTime& time) {
  while (!contacts_.empty()) lift(contacts_.back().finger, true, time);
}

void TouchScreen::note_time(double now) {
  for (Contact& each : contacts_) {
    const double due = each.down_at + long_press_time;
    if (!each.is_alone || each.has_strayed || now + 1e-9 < due) continue;
    each.is_alone = false;  // it makes no other gesture
    push_gesture(EventType::Down, Touch::LongPress, each.place, due);
  }
}

void TouchScreen::work(const TouchRegion& region, Vec2 push, bool is_down, bool is_cancelled,
                       const EventTime& time) {
  const std::size_t before = queue_.size();
  if (region.stick == Stick::None) {
    is_down ? queue_.pad_down(touch_pad, region.button, time)
            : queue_.pad_up(touch_pad, region.button, time);
  } else {
    const bool is_left = region.stick == Stick::Left;
    const Vec2 tilt = at_most_one(push);
    queue_.pad_axis(touch_pad, is_left ? PadAxis::LeftX : PadAxis::RightX, tilt.x, time);
    queue_.pad_axis(touch_pad, is_left ? PadAxis::LeftY : PadAxis::RightY, -tilt.y, time);
  }
  for (Event& event : std::span(queue_.events_).subspan(before)) event.of_touch = true;
  if (is_cancelled) queue_.cancel_last_releases(queue_.size() - before);
}

Event& TouchScreen::push_finger(EventType type, const Contact& contact, const EventTime& time) {
  Event& event = queue_.push(type, time);
  event.pad = contact.id;
  event.value = contact.place;
  return event;
}

void TouchScreen::push_gesture(EventType type, Touch touch, Vec2 place, const EventTime& time) {
  queue_.push_button(type, touch, time).value = place;
}

}  // namespace takt::detail
