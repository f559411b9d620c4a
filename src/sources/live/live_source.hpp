#pragma once

#include "frontend/player_input.hpp"
#include "sources/source.hpp"

namespace takt::detail {

/// Steps take what the people at this machine do, as soon as they do it.
class LiveSource : public InputSource {
 public:
  LiveSource(PlayerInput& people, const SimulatedInput& simulated)
      : people_(people), simulated_(simulated) {}
  virtual ~LiveSource() = default;

  [[nodiscard]] Calls calls() const override { return Calls::Carried; }
  std::optional<StepKind> take_step(double until, StepInput& input) override {
    people_.take(simulated_, until, input);
    return StepKind::Live;
  }

 private:
  PlayerInput& people_;
  const SimulatedInput& simulated_;
};

}  // namespace takt::detail
