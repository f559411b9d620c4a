#pragma once

#include <algorithm>

namespace takt::detail {

/// Step time that frames have covered and steps have not. It stays under one frame and a step, so
/// a double holds it without drift. All values are seconds.
class Accumulator {
 public:
  /// `noise` is how far timestamps may be off, or 0.
  void add(double frame, double step, double noise);

  [[nodiscard]] bool has(double time) const { return bank_ + slack >= time; }
  void take(double step) { bank_ -= step; }
  /// Gives up the whole steps that are left.
  void drop_steps(double step);
  /// Gives up what is more than `time` and one unfinished step.
  void limit(double time, double step) { bank_ = std::min(bank_, time + step - 2 * slack); }
  void rescale(double factor) { bank_ *= factor; }
  [[nodiscard]] double bank() const { return bank_; }

  /// Rounding errors of up to this much do not cost a step.
  static constexpr double slack = 1e-7;

 private:
  double bank_ = 0;
  double held_ = 0;  // added, but kept out of the bank for now; either sign
};

}  // namespace takt::detail
