// takt.time.local_clock, and the methods of what it gives.

#include "lua/helpers.hpp"

namespace takt::lua {
namespace {

int make_local_clock(Call& c) {
  c.check_timer_limit();
  const LocalClock clock = c.time.local_clock(c.clock(1));
  if (!clock.is_alive())
    c.fail("the parent must be the game clock or a live local one, within the limits");
  std::vector<LocalClock>& owned = c.binding.script->clocks;
  if (owned.size() == owned.capacity())
    std::erase_if(owned, [](const LocalClock& each) { return !each.is_alive(); });
  owned.push_back(clock);
  return give_helper(c, clock);
}

constexpr Entry local_clock_makers[] = {{"local_clock", make_local_clock}};

constexpr Entry local_clock_methods[] = {
    {"is_alive", method<LocalClock, &LocalClock::is_alive>},
    {"delta", method<LocalClock, &LocalClock::delta>},
    {"elapsed", method<LocalClock, &LocalClock::elapsed>},
    {"speed", method<LocalClock, &LocalClock::speed>},
    {"scale", method<LocalClock, &LocalClock::scale>},
    {"set_scale", [](Call& c) { return helper<LocalClock>(c).set_scale(c.amount(2, "scale")), 0; }},
    {"pause", method<LocalClock, &LocalClock::pause>},
    {"resume", method<LocalClock, &LocalClock::resume>},
    {"is_paused", method<LocalClock, &LocalClock::is_paused>},
    {"hit_stop", method<LocalClock, &LocalClock::hit_stop>},
    {"is_frozen", method<LocalClock, &LocalClock::is_frozen>},
    {"set_parent", [](Call& c) { return helper<LocalClock>(c).set_parent(c.clock(2)), 0; }},
    {"destroy", method<LocalClock, &LocalClock::destroy>}};

}  // namespace

void add_local_clocks(const Tables& tables) {
  tables.add("takt.time", local_clock_makers);
  add_helper<LocalClock>(tables, "LocalClock", local_clock_methods);
}

}  // namespace takt::lua
