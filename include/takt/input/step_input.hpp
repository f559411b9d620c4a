#pragma once

#include <cstdint>
#include <vector>

#include "takt/input/event.hpp"

namespace takt {

/// The most controls between two steps.
inline constexpr std::size_t max_controls = 1'000'000;

/// A call that changes how steps run.
struct Control {
  enum class Kind : std::uint8_t {
    SetScale,     ///< To `value`.
    SetStepRate,  ///< To `value`.
    HitStop,      ///< For `seconds`.
    SlowMotion,   ///< At `value` for `seconds`, with `ease_out`.
    EndEffect,    ///< That with this `id`.
    Block,
    Unblock,
  };

  Kind kind = Kind::SetScale;
  double value = 0;
  double seconds = 0;
  double ease_out = 0;
  std::uint64_t id = 0;
  std::uint32_t events_before = 0;  ///< Its place among the step's events.

  friend bool operator==(const Control&, const Control&) = default;
};

/// All that reaches a step from outside. A step is a pure function of this and the state before it.
struct StepInput {
  std::vector<Event> events;
  std::vector<Control> controls;  ///< Those called between the last step and this one, in order.

  friend bool operator==(const StepInput&, const StepInput&) = default;
};

namespace detail {

/// Where the parts of a context send their controls.
class ControlSink {
 public:
  /// False if it was refused.
  virtual bool submit(const Control& control) = 0;

 protected:
  ~ControlSink() = default;
};

}  // namespace detail
}  // namespace takt
