#pragma once

#include <array>
#include <takt/takt.hpp>

namespace takt::test {

/// Keeps what takt asks of each pad's motors.
class Pads final : public PadDriver {
 public:
  void run_motors(int pad, Motors now, double /*seconds*/) override {
    Motors& own = motors[static_cast<std::size_t>(pad)];
    starts += now.low > own.low ? 1 : 0;
    own = now;
  }

  std::array<Motors, max_pads> motors{};
  int starts = 0;  ///< How often a heavy motor has sped up.
};

}  // namespace takt::test
