#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "takt/state/archive.hpp"
#include "takt/step/input.hpp"

namespace takt {

/// All that reaches a frame from outside.
struct FrameInput {
  /// Where its time comes from: `advance()`, `advance(seconds)` or `tick()`.
  enum class Kind : std::uint8_t { Wall, Given, Tick };

  Kind kind = Kind::Given;
  double seconds = 0;         ///< Of real time; 0 for a tick.
  std::vector<Event> events;  ///< As they were queued, before any listener.
};

/// A value from outside that the game reads on the way.
enum class Reading : std::uint8_t {
  Clock,  ///< How far the wall clock is into the frame.
  Kept,   ///< By `ctx.keep`.
};

/// Hears what a context does, as a recorder and a trace do, and changes none of it. See
/// `Context::add_observer`.
class Observer {
 public:
  virtual void before_frame(const FrameInput& /*frame*/) {}
  /// Listeners have heard the frame's events, of which those from number `first_private` on have
  /// turned out to be private.
  virtual void after_events(std::size_t /*first_private*/) {}
  virtual void after_frame() {}
  /// A step is about to start from the state as it is now.
  virtual void between_steps() {}
  /// Before the step's timers and the game's code.
  virtual void before_step(const StepInput& /*input*/) {}
  /// Unless the step threw.
  virtual void after_step() {}
  /// In a rollback game, a step stands only once it is confirmed. These are of the oldest steps
  /// that are not, and of the latest, which then run again.
  virtual void steps_confirmed(std::size_t /*count*/) {}
  virtual void steps_taken_back(std::size_t /*count*/) {}
  /// A loop's tick has just ended, after this much wall time.
  virtual void after_loop_tick(std::string_view /*id*/, double /*seconds*/) {}
  /// `value` is what the game gets, as an `Archive` writes it.
  virtual void on_reading(Reading /*reading*/, const Bytes& /*value*/) {}
  /// By a restore, a load or a reset that no step asked for.
  virtual void state_replaced() {}

 protected:
  ~Observer() = default;
};

}  // namespace takt
