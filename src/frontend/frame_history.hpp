#pragma once

#include <array>
#include <vector>

#include "takt/frame/statistics.hpp"

namespace takt::detail {

class FrameHistory {
 public:
  void add(double seconds, double dropped, int steps) {
    samples_[next_] = {static_cast<float>(seconds), static_cast<float>(dropped), steps};
    dropped_ += dropped;
    if (++next_ < samples_.size()) return;
    next_ = 0;
    is_full_ = true;
  }

  /// Oldest first.
  [[nodiscard]] std::vector<FrameSample> samples() const;
  [[nodiscard]] FrameStats stats() const;

 private:
  std::size_t next_ = 0;
  bool is_full_ = false;
  double dropped_ = 0;
  std::array<FrameSample, frame_history_size> samples_;
};

}  // namespace takt::detail
