#pragma once

#include <vector>

#include "frame/frame_driver.hpp"
#include "takt/input/step_input.hpp"
#include "takt/state/archive.hpp"
#include "time/log.hpp"

namespace takt::detail {

/// What the local player of a network game has done, until it goes into a turn.
class Outbox final : public ControlSink {
 public:
  Outbox(const FrameDriver& driver, const Log& log) : driver_(driver), log_(log) {}

  bool submit(const Control& control) override;
  /// Replaces `controls` with as many as fit one turn. The rest wait for the next.
  void take(Bytes& controls);

 private:
  /// Past this many, as in a long stall, presses count as they do in a pause.
  static constexpr std::size_t max_waiting = 1024;

  const FrameDriver& driver_;
  const Log& log_;
  std::vector<Control> waiting_;
};

}  // namespace takt::detail
