#pragma once

#include <optional>

#include "takt/context/observer.hpp"
#include "takt/step/input.hpp"

namespace takt::detail {

/// How a step comes to run, which says how much of it reaches the frontend.
enum class StepKind : std::uint8_t {
  Live,      ///< From this machine's devices alone.
  Supplied,  ///< From elsewhere, and watched. Its pauses and menus reach the frontend.
  Skipped,   ///< On the way to another step, as in a seek. Nothing of it reaches the frontend.
  Rerun,     ///< The same, and it has run before.
};

/// Where steps get their input. A context has one source at a time: live play, a replay, a network
/// game, or a function of the game's. The simulation cannot tell them apart.
class InputSource {
 public:
  /// What becomes of calls on the simulation between steps, such as `set_scale`.
  enum class Calls : std::uint8_t {
    Carried,  ///< They act at once, and the next step's input carries them.
    Ignored,  ///< The source has them already.
    Refused,  ///< They would change the game on this machine alone.
  };

  [[nodiscard]] virtual Calls calls() const = 0;
  /// Fills `input`, which is empty, for the next step; or gives nothing, and that step does not
  /// run. The step is due at the real time `until`, and takes no event that is stamped later.
  virtual std::optional<StepKind> take_step(double until, StepInput& input) = 0;

  /// A source that predicts is asked before a frame's steps, until it gives false. It fills `input`
  /// for a step that it has taken back, and that runs again.
  virtual bool take_rerun(StepInput& /*input*/) { return false; }
  [[nodiscard]] virtual bool is_replay() const { return false; }
  /// Whether steps have had all that it has taken from the frontend.
  [[nodiscard]] virtual bool is_settled() const { return true; }
  /// It may replace the frame that the frontend has taken, as a replay of frames does.
  virtual void supply_frame(FrameInput& /*frame*/) {}
  /// The same for a value from outside, as an `Archive` wrote it.
  virtual void supply_reading(Reading /*reading*/, Bytes& /*value*/) {}

  /// Whether its steps take what the devices do. If not, that reaches only the frame view.
  [[nodiscard]] bool uses_devices() const { return calls() != Calls::Ignored; }

 protected:
  ~InputSource() = default;
};

}  // namespace takt::detail
