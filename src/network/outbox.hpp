#pragma once

#include <vector>

#include "takt/input/step_input.hpp"
#include "takt/state/archive.hpp"
#include "time/log.hpp"

namespace takt::detail {

/// What the local player of a network game has done, until it goes into a turn.
class Outbox final : public ControlSink {
 public:
  explicit Outbox(const Log& log) : log_(log) {}

  bool submit(const Control& control) override;
  /// Replaces `controls` with as many as fit one turn. The rest wait for the next.
  void take(Bytes& controls);

  [[nodiscard]] bool is_empty() const { return waiting_.empty(); }

 private:
  /// Past this many, as in a long stall, presses count as they do in a pause.
  static constexpr std::size_t max_waiting = 1024;

  const Log& log_;
  std::vector<Control> waiting_;
};

}  // namespace takt::detail
