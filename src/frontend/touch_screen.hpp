#pragma once

#include <array>
#include <optional>
#include <vector>

#include "takt/input/event_queue.hpp"

namespace takt::detail {

/// Turns what fingers do into events: a pad's for those that land in a region, and for the rest
/// their own and those of gestures. Places are finite and rounded, and times are the queue's.
class TouchScreen {
 public:
  explicit TouchScreen(EventQueue& queue) : queue_(queue) {}

  void put_down(std::int64_t finger, Vec2 place, const EventTime& time);
  void move(std::int64_t finger, Vec2 place, const EventTime& time);
  void lift(std::int64_t finger, bool is_cancelled, const EventTime& time);
  void cancel_all(const EventTime& time);
  /// Starts a long press that is due by then.
  void note_time(double now);

  [[nodiscard]] std::optional<Vec2> origin_of(TouchRegion::Stick stick) const;

  std::vector<TouchRegion> regions;

 private:
  struct Contact {
    std::int64_t finger;
    Vec2 start;
    Vec2 place;
    double down_at;
    std::optional<TouchRegion> region;
    std::uint8_t id = 0;       // if it has no region, as for the next two
    bool is_alone = false;     // no other has been down with it, so it may be a gesture
    bool has_strayed = false;  // too far for a tap or a long press
  };

  Contact* find(std::int64_t finger);
  /// Of the first two that have no region; 0 unless there are just two.
  [[nodiscard]] float spread() const;
  void work(const TouchRegion& region, Vec2 push, bool is_down, bool is_cancelled,
            const EventTime& time);
  Event& push_finger(EventType type, const Contact& contact, const EventTime& time);
  void push_gesture(EventType type, Touch touch, Vec2 place, const EventTime& time);
  [[nodiscard]] static std::optional<Touch> gesture_of(const Contact& lifted, double seconds);

  EventQueue& queue_;
  std::vector<Contact> contacts_;
  EventQueue::Remainder pinch_;
};

}  // namespace takt::detail
