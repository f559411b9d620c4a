// Ess.Log, Ess.Time and Ess.Easy.

#include <cmath>
#include <takt/time/format.hpp>

#include "lua/helpers.hpp"

namespace takt::lua {
namespace {

int ess_log(Call& c) {
  const int count = lua_gettop(c.state);
  lua_pushliteral(c.state, "");
  for (int i = 1; i <= count; ++i) {
    lua_pushstring(c.state, i > 1 ? "\t" : "");
    lua_getglobal(c.state, "tostring");
    lua_pushvalue(c.state, i);
    lua_call(c.state, 1, 1);
    lua_concat(c.state, 3);
  }
  c.binding.print(text_at(c.state, -1));
  return 0;
}

int elapsed(Call& c) { return c.has(1) ? c.give(helper<Stamp>(c, "uStamp").elapsed()) : c.give(0); }

constexpr Entry cooldown_ready{
    "ready", [](Call& c) {
      return c.give(
          static_cast<Cooldown*>(lua_touserdata(c.state, Call::closure_value))->try_use());
    }};

int ess_cooldown(Call& c) {
  give_helper(c, Cooldown(c.amount(1, "seconds"), c.time.wall_clock()));
  return c.give_closure(cooldown_ready);
}

int set_scale_and_end_slowmos(Call& c, double scale) {
  for (auto& [name, script] : c.binding.scripts) {
    for (const Script::Effect& effect : script.effects) {
      if (c.time.cancel(effect.slowmo_end)) c.time.end_effect(effect.id);
    }
  }
  c.time.set_scale(scale);
  return 0;
}

int ess_format(Call& c) {
  const double seconds = lua_tonumber(c.state, 1);
  if (!c.is(1, LUA_TNUMBER) || !std::isfinite(seconds)) return c.give(std::optional<bool>());
  c.binding.text = format_time(seconds, c.flag(2));
  return c.give_text();
}

// A real-clock timer ends it, so it runs down while the game is paused.
int slowmo(Call& c) {
  c.check_timer_limit();
  const double scale = c.amount_or(1, "n", 0.2);
  const double seconds = c.amount_or(2, "seconds", 2);
  Time& time = c.time;
  const EffectId id = time.slow_motion(scale, max_duration);
  const auto end = [&time, id] { time.end_effect(id); };
  c.binding.add_effect(id, 0, c.own(time.after(seconds, end, Clock::Real)));
  return 0;
}

int trigger_after(Call& c) {
  c.check_timer_limit();
  const double seconds = c.amount(1, "seconds");
  const int callback = c.reference(2, "fn");
  const TimerId id = c.time.after(seconds, [function = Function(c.binding, callback)] {
    function.call_and_report(true, [](lua_State* /*state*/) { return 0; });
  });
  return c.give(c.own(id));
}

constexpr Entry ess_time_entries[] = {
    {"stamp", [](Call& c) { return give_helper(c, Stamp(c.time.wall_clock())); }},
    {"mainStamp", [](Call& c) { return give_helper(c, c.time.stamp()); }},
    {"mark", [](Call& c) { return helper<Stamp>(c, "uStamp").mark(), 0; }},
    {"elapsed", elapsed},
    {"clock",
     [](Call& c) {
       const double limit = c.amount_or(1, "maxDelta", DeltaClock::default_limit);
       return give_helper(c, DeltaClock(limit, c.time.wall_clock()));
     }},
    {"cooldown", ess_cooldown},
    {"scale", [](Call& c) { return set_scale_and_end_slowmos(c, c.amount(1, "n")); }},
    {"restoreScale", [](Call& c) { return set_scale_and_end_slowmos(c, 1); }},
    {"format", ess_format}};

constexpr Entry ess_entries[] = {{"Log", ess_log}};
constexpr Entry easy_time_entries[] = {{"slowmo", slowmo}};
constexpr Entry easy_trigger_entries[] = {{"after", trigger_after}};

}  // namespace

void add_ess_time(const Tables& tables) {
  tables.add("Ess", ess_entries);
  tables.add("Ess.Time", ess_time_entries);
  tables.add("Ess.Easy.Time", easy_time_entries);
  tables.add("Ess.Easy.Triggers", easy_trigger_entries);
  tables.push("Ess.Time");
  lua_getfield(tables.state, -1, "elapsed");
  lua_setfield(tables.state, -2, "since");
  lua_pop(tables.state, 1);
}

}  // namespace takt::lua
