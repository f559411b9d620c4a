#pragma once

#include <cstdint>
#include <string>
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
    SlowMotion,   ///< At `value` for `seconds`, easing out for `second_value`.
    EndEffect,    ///< That with this `id`.
    // Of the local clock `id`.
    SetClockScale,   ///< To `value`.
    PauseClock,      ///< If `value`; otherwise it is resumed.
    HitStopClock,    ///< For `value` seconds.
    SetClockParent,  ///< To the clock `value`.
    // Of input.
    Block,
    Unblock,
    JoinNetwork,  ///< With the players up to `player`, of whom `id` is this machine's.
    LeaveNetwork,
    // The calls of `ctx.actions`, for `player`.
    DefineAction,      ///< Of kind `id`, named in `text`.
    ConfigureContext,  ///< `text`, with priority `value`, `Consume` `id`, and UI if `second_value`.
    PushContext,       ///< `text`.
    PopContext,        ///< `text`.
    AssignDevices,     ///< The keyboard if `value`, and pad `id - 1`.
    SetTimingScale,    ///< To `value`.
    SetMirrored,       ///< If `value`.
    SetBindings,       ///< Of action `id`, to the lines of `text`.
    OverrideBindings,  ///< The same.
    ResetBindings,     ///< Of action `id`.
    SetSetting,        ///< `text` of action `id`, to `value`.
    OverrideSetting,   ///< The same.
    Inject,            ///< `value` and `second_value` into action `id`.
    // What `player` of a network game did. Action `id` is at `value` and `second_value`:
    RemoteValue,   ///< By a press, a release or a push.
    RemoteQuiet,   ///< Found to be so, which is no press.
    RemoteCancel,  ///< Since an input was cut off.
    RemoteEnd,     ///< It is cut off even if it is toggled on.
    RemoteMotion,  ///< It moved by that much, as a mouse does.
    Message,       ///< `text`, from `Lockstep::post`.
  };

  Kind kind = Kind::SetScale;
  double value = 0;
  double seconds = 0;
  double second_value = 0;
  std::uint64_t id = 0;
  std::string text = {};
  std::uint8_t player = 0;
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
