// Compiled with takt's flags, so that no game's fused multiply-adds change a result.

#include "takt/state/random.hpp"

#include <bit>
#include <cmath>

#include "support/mix.hpp"

namespace takt {
namespace {

template <class Real>
Real short_of(Real high, Real low, double value) {
  const auto rounded = static_cast<Real>(value);
  return rounded == high ? std::nextafter(high, low) : rounded;
}

}  // namespace

Random::Random(std::uint64_t seed) {
  for (std::uint64_t& word : words_)
    word = detail::mixed(0, std::exchange(seed, seed + 0x9E3779B97F4A7C15));
}

std::uint64_t Random::next() {
  auto& [a, b, c, d] = words_;
  if ((a | b | c | d) == 0) a = 1;  // as only a damaged save can make it, and it would stay so
  const std::uint64_t result = std::rotl(b * 5, 7) * 9;
  words_ = {a ^ b ^ d, a ^ b ^ c, a ^ c ^ b << 17, std::rotl(b ^ d, 45)};
  return result;
}

// Draws as many bits as `last` has until they fit, so no number is more likely than another.
std::uint64_t Random::up_to(std::uint64_t last) {
  const int unused_bits = std::countl_zero(last);
  if (last == 0) return 0;
  std::uint64_t number = next() >> unused_bits;
  while (number > last) number = next() >> unused_bits;
  return number;
}

double Random::fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

double Random::between(double low, double high) {
  // By halves, since the whole distance may be more than a double holds.
  const double half_way = (high / 2 - low / 2) * fraction();
  return short_of(high, low, low + half_way + half_way);
}

float Random::between(float low, float high) {
  return short_of(high, low, between(double{low}, double{high}));
}

}  // namespace takt
