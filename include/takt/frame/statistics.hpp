#pragma once

#include <cstddef>

namespace takt {

/// Statistics are of this many of the latest frames.
inline constexpr std::size_t frame_history_size = 1000;

struct FrameSample {
  float seconds = 0;  ///< Of real time, as the clock reported it.
  float dropped = 0;  ///< The part of that which steps gave up: in a stall, or waiting for input.
  int steps = 0;
};

struct FrameStats {
  std::size_t frames = 0;
  double average_seconds = 0;
  double worst_seconds = 0;
  double average_fps = 0;
  double one_percent_low_fps = 0;  ///< The rate of the slowest hundredth of the frames.
  double dropped_seconds = 0;      ///< Since the first frame of all.
};

}  // namespace takt
