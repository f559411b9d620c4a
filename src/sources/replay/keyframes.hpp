#pragma once

#include <algorithm>
#include <vector>

#include "sources/replay/reader.hpp"

namespace takt::replay {

/// Snapshots along a replay, to seek from. Past their limit, every other one goes, and they come
/// half as often.
class Keyframes {
 public:
  struct Keyframe {
    std::uint64_t steps;  ///< That have run.
    Snapshot snapshot;
    Reader::Place place;
  };

  [[nodiscard]] bool wants(std::uint64_t steps) const {
    return list_.empty() || steps >= list_.back().steps + spacing_;
  }

  void add(Keyframe keyframe) {
    list_.push_back(std::move(keyframe));
    if (list_.size() < most) return;
    spacing_ *= 2;
    for (std::size_t i = 1; i < most / 2; ++i) list_[i] = std::move(list_[2 * i]);
    list_.resize(most / 2);
  }

  /// Null if there is none.
  [[nodiscard]] const Keyframe* last_up_to(std::uint64_t steps) const {
    const auto found = std::find_if(list_.rbegin(), list_.rend(),
                                    [&](const Keyframe& each) { return each.steps <= steps; });
    return found == list_.rend() ? nullptr : &*found;
  }

 private:
  static constexpr std::size_t most = 64;

  std::vector<Keyframe> list_;
  std::uint64_t spacing_ = 120;
};

}  // namespace takt::replay
