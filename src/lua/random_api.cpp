// The generator behind the guard's math.random, which is the same on every Lua.

#include <bit>

#include "lua/call.hpp"
#include "support/mix.hpp"

namespace takt::lua {
namespace {

int random_share(Call& c) {
  c.binding.random += 0x9E3779B97F4A7C15;
  return c.give(static_cast<double>(detail::mixed(c.binding.random, 0) >> 11) * 0x1p-53);
}

int seed(Call& c) {
  c.binding.random = detail::mixed(std::bit_cast<std::uint64_t>(c.number(1, "seed")), 0);
  return 0;
}

constexpr Entry random_entries[] = {{"random", random_share}, {"seed", seed}};

}  // namespace

void add_random(const Tables& tables) { tables.add("internal", random_entries); }

}  // namespace takt::lua
