#pragma once

// The standard library's durations, bitsets and random engines. A part of walk.hpp.

#include <sstream>

#include "takt/state/archive.hpp"

namespace takt::detail {

/// A saved game has its unit too, so a field can change from one to another.
template <class P, class Rep, class Period>
void walk_duration(const P& pass, std::chrono::duration<Rep, Period>& duration) {
  Rep count = duration.count();
  if (!pass.medium.shapes) {
    walk(pass, count);
  } else {
    pass.sequence([&] {
      std::array<std::int64_t, 2> unit{Period::num, Period::den};
      walk(pass, unit);
      if (unit[0] == Period::num && unit[1] == Period::den) return walk(pass, count);
      double saved = 0;
      walk(pass, saved);
      const double value = saved * static_cast<double>(unit[0]) * static_cast<double>(Period::den) /
                           (static_cast<double>(std::max<std::int64_t>(unit[1], 1)) *
                            static_cast<double>(Period::num));
      const bool fits = value >= static_cast<double>(std::numeric_limits<Rep>::lowest()) &&
                        value < static_cast<double>(std::numeric_limits<Rep>::max());
      count = fits ? static_cast<Rep>(value) : 0;
      pass.archive.require(
          fits && (std::is_floating_point_v<Rep> || static_cast<double>(count) == value),
          "a duration does not fit the game's unit");
    });
  }
  if constexpr (P::loads) duration = std::chrono::duration<Rep, Period>(count);
}

/// As an array of bools, so it can grow.
template <class P, class Bits>
void walk_bitset(const P& pass, Bits& bits) {
  const std::size_t saved = pass.open_array(bits.size());
  for (std::size_t i = 0; i < bits.size(); ++i) {
    bool bit = i < saved && bits[i];
    if (i < saved) walk(pass, bit);
    if constexpr (P::loads) bits[i] = bit;
  }
  pass.close();
}

/// What the standard calls n, m, w, r and a of a Mersenne twister.
struct Twister {
  std::size_t size;
  std::size_t shift;
  std::size_t word_bits;
  std::size_t mask_bits;
  std::uint64_t xor_mask;
};
/// GCC's library writes a twister as its next block of words and a place in that, and the others
/// write the words before that place. Rewrites `text` in the form that `own` has.
void fit_twister_text(std::string& text, std::string_view own, const Twister& twister,
                      std::uint64_t& to_discard);

/// The hash takes what it would draw next, which is the same everywhere. A file takes its text.
template <class P, class Engine>
void walk_engine(const P& pass, Engine& engine) {
  if constexpr (P::kind == Pass::Hash) {
    Engine copy = engine;
    std::array<std::uint64_t, 4> draws{copy(), copy(), copy(), copy()};
    pass.flat(draws);
  } else {
    std::stringstream stream;
    stream.imbue(std::locale::classic());
    stream << engine;
    std::string text = stream.str();
    pass.text(text);
    if constexpr (P::loads) {
      std::uint64_t to_discard = 0;
      if constexpr (requires { Engine::xor_mask; }) {
        fit_twister_text(text, stream.str(),
                         {Engine::state_size, Engine::shift_size, Engine::word_size,
                          Engine::mask_bits, Engine::xor_mask},
                         to_discard);
      }
      stream.str(text);
      Engine loaded = engine;
      const bool is_whole = (stream >> loaded) && (stream >> std::ws).eof();
      if (!pass.archive.require(is_whole, "it is not the state of this random engine")) return;
      loaded.discard(to_discard);
      engine = loaded;
    }
  }
}

}  // namespace takt::detail
