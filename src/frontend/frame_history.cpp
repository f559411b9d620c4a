#include "frontend/frame_history.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace takt::detail {

std::vector<FrameSample> FrameHistory::samples() const {
  const auto middle = samples_.begin() + static_cast<std::ptrdiff_t>(next_);
  std::vector<FrameSample> all(is_full_ ? middle : samples_.end(), samples_.end());
  all.insert(all.end(), samples_.begin(), middle);
  return all;
}

FrameStats FrameHistory::stats() const {
  const auto count = static_cast<std::ptrdiff_t>(is_full_ ? samples_.size() : next_);
  if (count == 0) return {};
  std::array<double, frame_history_size> seconds{};
  const auto end = std::transform(samples_.begin(), samples_.begin() + count, seconds.begin(),
                                  [](const FrameSample& sample) { return sample.seconds; });
  const std::ptrdiff_t slowest = (count + 99) / 100;
  std::partial_sort(seconds.begin(), seconds.begin() + slowest, end, std::greater{});
  const auto average_of = [&](std::ptrdiff_t first) {
    return std::accumulate(seconds.begin(), seconds.begin() + first, 0.0) /
           static_cast<double>(first);
  };
  const double average = average_of(count);
  return {static_cast<std::size_t>(count), average, seconds[0], 1 / average,
          1 / average_of(slowest),         dropped_};
}

}  // namespace takt::detail
