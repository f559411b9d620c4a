#pragma once

#include <span>
#include <string>

#include "frontend/player_input.hpp"

namespace takt::replay {

/// A call between steps, as a recording of version 1 has it.
struct OldControl {
  enum class Kind : std::uint8_t {
    // clang-format off
    SetScale, SetStepRate, HitStop, SlowMotion, EndEffect,
    SetClockScale, PauseClock, HitStopClock, SetClockParent,
    Block, Unblock, JoinNetwork, LeaveNetwork,
    DefineAction, ConfigureContext, PushContext, PopContext, AssignDevices, SetTimingScale,
    SetMirrored, SetBindings, OverrideBindings, ResetBindings, SetSetting, OverrideSetting, Inject,
    RemoteValue, RemoteQuiet, RemoteCancel, RemoteEnd, RemoteMotion, Message,
    // clang-format on
  };

  Kind kind = Kind::SetScale;
  double value = 0;
  double seconds = 0;
  double second_value = 0;
  std::uint64_t id = 0;
  std::string text;
  std::uint8_t player = 0;
  std::uint32_t events_before = 0;
};

/// Makes today's input from a step of version 1, which had raw events and every binding. It passes
/// them through a frontend of its own, so the viewer's bindings play no part and do not change.
class OldFrontend {
 public:
  OldFrontend() { people_.follow_version_1(); }

  /// Valid until the next call.
  const StepInput& translate(std::span<const Event> events, std::span<const OldControl> controls);

 private:
  void add_event(const Event& old);
  void add_control(const OldControl& old);
  void add_time_control(const OldControl& old);
  void add_context_control(const OldControl& old);
  void add_action_control(const OldControl& old, Action action);
  void add_remote_control(const OldControl& old, Action action);
  void join_network(std::size_t local);
  /// Moves what the frontend has made of the last event or control into `input_`.
  void collect();

  detail::Catalog catalog_;
  detail::GameClock clock_;
  detail::SimulatedInput no_steps_{catalog_};  // the frontend needs one to ask
  detail::PlayerInput people_{catalog_, clock_};
  StepInput input_;
  StepInput collected_;
  std::size_t local_player_ = 0;  // of a network game
};

}  // namespace takt::replay
