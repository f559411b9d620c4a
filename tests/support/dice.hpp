#pragma once

#include <cmath>
#include <cstdint>
#include <iterator>
#include <random>

namespace takt::test {

/// Seeded, and the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  int below(int limit) { return static_cast<int>(engine_() % static_cast<std::uint64_t>(limit)); }
  bool one_in(int count) { return below(count) == 0; }
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
  }
  double gaussian() {
    return std::sqrt(-2 * std::log(1 - between(0, 1))) * std::cos(between(0, 6.283185307179586));
  }
  template <class List>
  auto pick(const List& list) {
    return list[engine_() % std::size(list)];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace takt::test
