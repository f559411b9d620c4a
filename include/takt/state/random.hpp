#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <iterator>
#include <utility>

#include "takt/state/fields.hpp"

namespace takt {

/// Random numbers that are the same on every platform and in every release, for a seed. Put it in a
/// part. It is xoshiro256**, which is no use for secrets.
///
/// Compilers evaluate arguments in different orders, so draw in separate statements.
class Random {
 public:
  Random() : Random(0) {}
  explicit Random(std::uint64_t seed);

  /// 64 bits.
  std::uint64_t next();

  /// From 0 to one less than `count`, each as likely. It gives 0 if `count` is not above 0.
  template <std::integral T>
  T below(T count) {
    return count > 0 ? static_cast<T>(up_to(static_cast<std::uint64_t>(count) - 1)) : T{0};
  }
  /// From `low` to `high`, both included, in either order.
  template <std::integral Low, std::integral High>
  std::common_type_t<Low, High> between(Low low, High high) {
    using T = std::common_type_t<Low, High>;
    const bool is_rising = std::cmp_less(+low, +high);
    const auto first =
        is_rising ? static_cast<std::uint64_t>(low) : static_cast<std::uint64_t>(high);
    const auto last =
        is_rising ? static_cast<std::uint64_t>(high) : static_cast<std::uint64_t>(low);
    return static_cast<T>(first + up_to(last - first));
  }
  /// From `low`, and short of `high`.
  double between(double low, double high);
  float between(float low, float high);
  /// From 0, and short of 1.
  double fraction();
  /// True with that probability: never at 0, and always at 1.
  bool chance(double probability) { return fraction() < probability; }

  /// One of the items, of which there must be some. Those of a temporary are copied.
  template <class Items>
  decltype(auto) pick(Items& items) {
    return *std::next(std::begin(items), below(std::ssize(items)));
  }
  template <class Items>
  auto pick(const Items&& items) {
    return pick(items);
  }
  template <class Items>
  void shuffle(Items&& items) {
    const auto first = std::begin(items);
    for (auto rest = std::ssize(items); rest > 1; --rest)
      std::iter_swap(first + (rest - 1), first + below(rest));
  }

  friend bool operator==(const Random&, const Random&) = default;

 private:
  std::uint64_t up_to(std::uint64_t last);

  std::array<std::uint64_t, 4> words_{};
  TAKT_FIELDS(words_)
};

}  // namespace takt
