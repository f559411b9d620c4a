#include "input/step_feed.hpp"

#include <algorithm>
#include <limits>

namespace takt::detail {
namespace {

// Whether `later` makes `earlier` pointless to a step that has seen neither.
bool supersedes(const Event& later, const Event& earlier) {
  if (later.type == EventType::Up) {
    return earlier.type == EventType::Down && earlier.button == later.button;
  }
  return later.type == earlier.type && later.type != EventType::Down && later.pad == earlier.pad &&
         later.axis == earlier.axis;
}

}  // namespace

void StepFeed::begin_frame() {
  waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(next_));
  next_ = 0;
  overdue_ = waiting_.size();
}

void StepFeed::add_paused(const Event& event) {
  const bool undoes_held_back =
      std::erase_if(held_back_, [&](const Event& held) { return supersedes(event, held); }) > 0;
  switch (event.type) {
    case EventType::Up:
      if (!undoes_held_back) waiting_.push_back(event);
      break;
    case EventType::Down:
    case EventType::MouseMove:
    case EventType::PadAxis: {
      Event& held = (event.cancelled ? waiting_ : held_back_).emplace_back(event);
      held.quiet = true;
      held.motion = {};
      break;
    }
    case EventType::FocusLost:
    case EventType::FocusGained:
    case EventType::PadConnected:
    case EventType::PadDisconnected:
      waiting_.push_back(event);
      break;
    default:
      break;
  }
}

void StepFeed::end_pause() {
  waiting_.insert(waiting_.end(), held_back_.begin(), held_back_.end());
  held_back_.clear();
}

void StepFeed::take_until(double time, std::vector<Event>& events) {
  if (time == std::numeric_limits<double>::infinity() && next_ == 0 && events.empty()) {
    events.swap(waiting_);
    overdue_ = 0;
    waiting_.reserve(events.capacity());  // so that one large frame warms both
    for (Event& event : events) event.time = 0;
    return;
  }
  for (; next_ < waiting_.size(); ++next_) {
    const Event& event = waiting_[next_];
    if (next_ >= overdue_ && !event.paused && event.time > time) break;
    events.emplace_back(event).time = 0;
  }
}

}  // namespace takt::detail
