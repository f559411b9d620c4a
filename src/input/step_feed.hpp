#pragma once

#include <cstddef>

#include <vector>

#include "takt/input/event.hpp"
#include "time/hot.hpp"

namespace takt::detail {

/// The events that frames have seen and steps have not.
class StepFeed {
 public:
  void begin_frame();

  /// Of events made while paused, steps learn only the releases and where the devices ended up, so
  /// a long pause takes no memory.
  void add(const Event& event) {
    if (event.paused) return add_paused(event);
    if (!held_back_.empty()) end_pause();
    waiting_.push_back(event);
  }

  /// Appends those of earlier frames, then this frame's until one is stamped after `time`.
  void take(double time, std::vector<Event>& events) {
    if (!held_back_.empty()) end_pause();
    if (next_ < waiting_.size()) take_until(time, events);
  }
  [[nodiscard]] bool is_empty() const { return next_ == waiting_.size() && held_back_.empty(); }

  /// Steps get their input from elsewhere.
  void drop() {
    next_ = waiting_.size();
    held_back_.clear();
  }

 private:
  TAKT_RARE void add_paused(const Event& event);
  TAKT_RARE void end_pause();
  void take_until(double time, std::vector<Event>& events);

  std::vector<Event> waiting_;
  std::size_t next_ = 0;
  std::size_t overdue_ = 0;  // where this frame's begin
  std::vector<Event> held_back_;
};

}  // namespace takt::detail
