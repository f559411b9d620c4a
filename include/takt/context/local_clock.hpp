#pragma once

#include "takt/detail/forward.hpp"
#include "takt/time/clock.hpp"

namespace takt {

/// Names a clock with a speed of its own, under the game clock or another local clock. Give it to
/// timers, loops, waits and helpers as their `Clock`.
///
/// It is a plain value: copies name the same clock, which lives until `destroy`. After that, and
/// for the default one, calls do nothing and readings are 0. It must not outlive the context. As on
/// the game clock, a change acts from the next step.
class LocalClock {
 public:
  LocalClock() = default;
  operator Clock() const { return id_; }
  [[nodiscard]] bool is_alive() const;

  /// Its time in this step. Outside a step: the frame's `delta()` at its speed.
  [[nodiscard]] float delta() const;
  /// Seconds since it was made.
  [[nodiscard]] double elapsed() const;
  /// Against the game clock: its scale times those above it, or 0 if one of them stands still.
  [[nodiscard]] double speed() const;

  /// 0 to 1000.
  void set_scale(double scale);
  [[nodiscard]] double scale() const;
  void pause();
  void resume();
  [[nodiscard]] bool is_paused() const;
  /// It stands still for this much step time. Of several, the longest wins.
  void hit_stop(Duration length);
  [[nodiscard]] bool is_frozen() const;

  /// Moves it under the game clock or another local one, as into a slow zone. Its reading and its
  /// timers' deadlines stay.
  void set_parent(Clock parent);
  [[nodiscard]] Clock parent() const;

  /// Also the clocks under it. It cancels their timers and loops, and the tasks that wait for them.
  void destroy();

  void serialize(Archive& archive);
  friend bool operator==(const LocalClock& a, const LocalClock& b) { return a.id_ == b.id_; }

 private:
  friend class Time;
  LocalClock(detail::Core& core, Clock id) : core_(&core), id_(id) {}

  detail::Core* core_ = nullptr;
  Clock id_{3};  // which no clock has
};

}  // namespace takt
