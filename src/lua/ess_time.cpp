// Ess.Log, Ess.Time and Ess.Easy. The original raises no error for a bad argument, so neither do
// these.

#include <cmath>
#include <takt/time/format.hpp>

#include "lua/helpers.hpp"

namespace takt::lua {
namespace {

int print_line(Call& c) {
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

int ess_log(Call& c) {
  if (lua_gettop(c.state) == 0) lua_pushnil(c.state);
  return print_line(c);
}

int elapsed(Call& c) {
  const Stamp* stamp = helper_at<Stamp>(c, 1);
  return stamp ? c.give(stamp->elapsed()) : c.give(0);
}

int mark(Call& c) {
  if (Stamp* stamp = helper_at<Stamp>(c, 1)) stamp->mark();
  return 0;
}

constexpr Entry cooldown_ready{
    "ready", [](Call& c) {
      return c.give(
          static_cast<Cooldown*>(lua_touserdata(c.state, Call::closure_value))->try_use());
    }};

int ess_cooldown(Call& c) {
  give_helper(c, Cooldown(c.ess_amount(1).value_or(1), c.time.wall_clock()));
  return c.give_closure(cooldown_ready);
}

void set_speed(Binding& binding, double speed) {
  binding.end_slowmo();
  binding.own.time.set_scale(speed);
}

// A negative number is no speed.
std::optional<double> speed_at(const Call& c, int index) {
  return lua_tonumber(c.state, index) < 0 ? std::nullopt : c.ess_amount(index);
}

int ess_scale(Call& c) {
  if (const auto speed = speed_at(c, 1)) set_speed(c.binding, *speed);
  return 0;
}

int ess_format(Call& c) {
  const double seconds = lua_tonumber(c.state, 1);
  if (!c.is(1, LUA_TNUMBER) || !std::isfinite(seconds)) return c.give(std::optional<bool>());
  c.binding.text = format_time(seconds, c.flag(2));
  return c.give_text();
}

// The speed is an effect over a scale of 1, so that a game saved meanwhile is not slow for good. A
// real-clock timer ends it, so it runs down while the game is paused.
int slowmo(Call& c) {
  c.check_timer_limit();
  Binding& binding = c.binding;
  if (const auto speed = c.flag(1) ? speed_at(c, 1) : 0.2) {
    set_speed(binding, 1);
    binding.slowmo = c.time.slow_motion(*speed, max_duration);
    binding.slowmo_owner = binding.script;
  }
  const auto restore = [&binding] { set_speed(binding, 1); };
  c.own(c.time.after(c.ess_amount(2).value_or(2), restore, Clock::Real));
  return 0;
}

TimerId timer_at(lua_State* state, int index) {
  return {static_cast<std::uint64_t>(lua_tonumber(state, index))};
}

constexpr Entry trigger_cancel{
    "cancel", [](Call& c) { return c.time.cancel(timer_at(c.state, Call::closure_value)), 0; }};

int trigger_after(Call& c) {
  c.check_timer_limit();
  TimerId id;
  if (c.flag(1)) {
    const double seconds = c.ess_amount(1).value_or(3);
    const int callback = c.ess_reference(2, "fn");
    id = c.own(c.time.after(seconds, [function = Function(c.binding, callback)] {
      function.call_and_report(true, [](lua_State* /*state*/) { return 0; });
    }));
  } else {
    lua_getglobal(c.state, "Ess");
    lua_getfield(c.state, -1, "Log");
    lua_pushfstring(c.state, "%sEss.Easy.Triggers.after: with no seconds it never fires",
                    Place(c.state).text.data());
    lua_call(c.state, 1, 0);
  }
  c.give(id);
  return c.give_closure(trigger_cancel);
}

constexpr Entry ess_time_entries[] = {
    {"stamp", [](Call& c) { return give_helper(c, Stamp(c.time.wall_clock())); }},
    {"mainStamp", [](Call& c) { return give_helper(c, c.time.stamp()); }},
    {"mark", mark},
    {"elapsed", elapsed},
    {"clock",
     [](Call& c) {
       const double limit = c.ess_amount(1).value_or(DeltaClock::default_limit);
       return give_helper(c, DeltaClock(limit, c.time.wall_clock()));
     }},
    {"cooldown", ess_cooldown},
    {"scale", ess_scale},
    {"restoreScale", [](Call& c) { return set_speed(c.binding, 1), 0; }},
    {"format", ess_format}};

constexpr Entry ess_entries[] = {{"Log", ess_log}};
constexpr Entry print_entries[] = {{"print", print_line}};
constexpr Entry easy_time_entries[] = {{"slowmo", slowmo}};
constexpr Entry easy_trigger_entries[] = {{"after", trigger_after}};

}  // namespace

std::optional<TimerId> trigger_at(const Call& c, int index) {
  if (!c.push_closure_value(index, trigger_cancel)) return std::nullopt;
  const TimerId id = timer_at(c.state, -1);
  lua_pop(c.state, 1);
  return id;
}

void add_ess_time(const Tables& tables) {
  tables.add("internal", print_entries);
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
