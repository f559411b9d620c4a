#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "takt/input/step_input.hpp"
#include "takt/state/archive.hpp"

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

/// Hears what a context does, as a recorder, a replay and a trace do. See `Context::add_observer`.
class Observer {
 public:
  /// It may change `frame`, which must stay as a context could have made it.
  virtual void before_frame(FrameInput& /*frame*/) {}
  /// Listeners have heard the frame's events, of which those from number `first_private` on have
  /// turned out to be private.
  virtual void after_events(std::size_t /*first_private*/) {}
  virtual void after_frame() {}
  /// Before the step's timers and the game's code.
  virtual void before_step(const StepInput& /*input*/) {}
  /// Unless the step threw.
  virtual void after_step() {}
  /// A loop's tick has just ended, after this much wall time.
  virtual void after_loop_tick(std::string_view /*id*/, double /*seconds*/) {}
  /// It may replace `value`, which is what an `Archive` wrote.
  virtual void on_reading(Reading /*reading*/, Bytes& /*value*/) {}
  /// By a restore or a load that no step asked for.
  virtual void state_replaced() {}

 protected:
  ~Observer() = default;
};

}  // namespace takt
