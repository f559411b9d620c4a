#include "lua/helpers.hpp"

namespace takt::lua {
namespace {

constexpr Entry timer_methods[] = {{"elapsed_secs", method<Timer, &Timer::elapsed_secs>},
                                   {"elapsed_ms", method<Timer, &Timer::elapsed_ms>},
                                   {"has_elapsed", method<Timer, &Timer::has_elapsed>},
                                   {"is_paused", method<Timer, &Timer::is_paused>},
                                   {"pause", method<Timer, &Timer::pause>},
                                   {"resume", method<Timer, &Timer::resume>},
                                   {"restart", method<Timer, &Timer::restart>},
                                   {"set", method<Timer, &Timer::set>}};

constexpr Entry cooldown_methods[] = {
    {"try_use", method<Cooldown, &Cooldown::try_use>},
    {"ready", method<Cooldown, &Cooldown::ready>},
    {"trigger", method<Cooldown, &Cooldown::trigger>},
    {"reset", method<Cooldown, &Cooldown::reset>},
    {"remaining", method<Cooldown, &Cooldown::remaining>},
    {"length", method<Cooldown, &Cooldown::length>},
    {"set_length", method<Cooldown, &Cooldown::set_length>},
    {"pause", method<Cooldown, &Cooldown::pause>},
    {"resume", method<Cooldown, &Cooldown::resume>},
    {"is_paused", method<Cooldown, &Cooldown::is_paused>},
    {"set_carry", [](Call& c) { return helper<Cooldown>(c).set_carry(c.flag(2)), 0; }}};

constexpr Entry interval_methods[] = {{"tick", method<Interval, &Interval::tick>},
                                      {"reset", method<Interval, &Interval::reset>},
                                      {"set_interval", method<Interval, &Interval::set_interval>},
                                      {"interval", method<Interval, &Interval::interval>}};

constexpr Entry stamp_methods[] = {{"elapsed", method<Stamp, &Stamp::elapsed>},
                                   {"mark", method<Stamp, &Stamp::mark>}};

constexpr Entry delta_clock_methods[] = {{"delta", method<DeltaClock, &DeltaClock::delta>}};

constexpr Entry helper_makers[] = {
    {"timer", [](Call& c) { return give_helper(c, c.time.timer(c.clock(1))); }},
    {"stamp", [](Call& c) { return give_helper(c, c.time.stamp(c.clock(1))); }},
    {"cooldown",
     [](Call& c) { return give_helper(c, c.time.cooldown(c.amount(1, "seconds"), c.clock(2))); }},
    {"interval",
     [](Call& c) { return give_helper(c, c.time.interval(c.amount(1, "seconds"), c.clock(2))); }},
    {"delta_clock", [](Call& c) {
       const double limit = c.amount_or(1, "limit", DeltaClock::default_limit);
       return give_helper(c, DeltaClock(limit, c.time.clock(c.clock(2))));
     }}};

}  // namespace

void add_helpers(const Tables& tables) {
  tables.add("takt.time", helper_makers);
  add_helper<Timer>(tables, "Timer", timer_methods);
  add_helper<Cooldown>(tables, "Cooldown", cooldown_methods);
  add_helper<Interval>(tables, "Interval", interval_methods);
  add_helper<Stamp>(tables, "Stamp", stamp_methods);
  add_helper<DeltaClock>(tables, "DeltaClock", delta_clock_methods);
}

}  // namespace takt::lua
