#pragma once

#include <memory>
#include <vector>

#include "frontend/frame_driver.hpp"
#include "frontend/player_input.hpp"
#include "frontend/rumble_mixer.hpp"
#include "schedule/timer_set.hpp"
#include "takt/context/observer.hpp"
#include "takt/input/event_queue.hpp"
#include "takt/input/listener.hpp"

namespace takt::detail {

/// The half of a context that belongs to the people at this machine: devices, real time, and what
/// they have chosen. None of it is in a snapshot, a hash or a saved game.
class Frontend {
 public:
  /// It reads `clock`, which is the simulation's. An empty `wall_clock` is the steady clock.
  Frontend(const Catalog& catalog, const GameClock& clock, const Log& log,
           std::function<double()> wall_clock);
  Frontend(const Frontend&) = delete;
  Frontend& operator=(const Frontend&) = delete;
  ~Frontend();

  /// Fills `frame` with its time and with the queued events.
  void take_frame(FrameInput::Kind kind, double seconds);
  /// Moves real time by `frame`, and opens the frame view.
  void begin_frame();
  /// Shows the frame's events to the listeners, and admits those that they leave. If a listener
  /// throws, the rest wait for the next frame.
  void hear_events();
  void end_frame();
  /// Whether listeners are hearing the frame's events now.
  [[nodiscard]] bool is_hearing() const { return is_hearing_; }
  /// Brings the pads' motors in line with `rumble`.
  void drive_motors();

  [[nodiscard]] Subscription listen(Listener listener);
  /// Call it when a pause or a block has begun or ended, so that queued events are marked as such.
  void mark_events();
  /// The frame view may follow a jump late, but what is queued from now on goes by the new state.
  void follow_game_block(bool is_blocked) {
    is_game_blocked_ = is_blocked;
    mark_events();
  }
  [[nodiscard]] bool is_blocked() const { return is_game_blocked_ || input.menus().blocks() > 0; }
  /// Durations on the real clock snap to whole steps too.
  void follow_step_rate() { real.state.fixed = real.state.current = clock_.steps_clock.fixed; }
  /// Queues the end of each press in the frame view that no device holds, as a replay leaves them.
  void return_to_devices();

  [[nodiscard]] bool is_private() const { return events.private_; }
  void set_private(bool is_private) { events.private_ = is_private; }

  RealClock real;
  TimerSet timers{TimerSet::real_tag};  ///< On the real clock.
  EventQueue events;
  PlayerInput input;
  /// Once heard, it has only the events that the listeners left.
  FrameInput frame;
  std::uint64_t frame_serial = 0;  ///< Changes whenever those events do.
  /// Of the frame's events as they were queued: the first that a listener made private.
  std::size_t first_private = 0;
  RumbleMixer rumble;
  FrameDriver driver;

 private:
  Verdict offer(const Event& event);

  const GameClock& clock_;
  std::vector<std::weak_ptr<Listener>> listeners_;  // oldest first
  std::vector<Event> unheard_;                      // newest first
  bool is_game_blocked_ = false;
  bool is_hearing_ = false;
};

}  // namespace takt::detail
