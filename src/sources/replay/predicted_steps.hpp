#pragma once

#include <algorithm>
#include <vector>

#include "sources/replay/writer.hpp"

namespace takt::replay {

/// The steps of a rollback game that a recorder holds back until they are confirmed.
class PredictedSteps {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }

  void begin(const StepInput& input) {
    if (size_ == steps_.size()) steps_.emplace_back();
    Step& step = steps_[size_++];
    step.input = input;
    step.kept.clear();
    step.has_ended = false;
  }
  /// These two are of the latest.
  void keep(const Bytes& value) { steps_[size_ - 1].kept.push_back(value); }
  void end(const State& state) {
    steps_[size_ - 1].hashes.take(state);
    steps_[size_ - 1].has_ended = true;
  }

  void take_back(std::size_t count) { size_ -= count; }
  /// The oldest so many. `written` are the hashes that the writer was given last.
  void write(std::size_t count, Writer& writer, StepHashes& written) {
    const auto rest = steps_.begin() + static_cast<std::ptrdiff_t>(count);
    for (auto step = steps_.begin(); step != rest; ++step) {
      writer.step(step->input);
      for (const Bytes& value : step->kept) writer.reading(Reading::Kept, value);
      if (!step->has_ended) continue;
      writer.hashes(step->hashes, step->hashes.parts != written.parts);
      written = step->hashes;
    }
    std::rotate(steps_.begin(), rest, steps_.end());
    size_ -= count;
  }

 private:
  struct Step {
    StepInput input;
    std::vector<Bytes> kept;
    StepHashes hashes;
    bool has_ended = false;
  };

  std::vector<Step> steps_;  // more than `size_` are kept, for their memory
  std::size_t size_ = 0;
};

}  // namespace takt::replay
