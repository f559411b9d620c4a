// The timers of takt.time.

#include "lua/helpers.hpp"

namespace takt::lua {
namespace {

using detail::When;

template <When Kind, class... Arguments>
TimerId start_timer(Time& time, Arguments&&... arguments) {
  if constexpr (Kind == When::After) return time.after(std::forward<Arguments>(arguments)...);
  if constexpr (Kind == When::Every) return time.every(std::forward<Arguments>(arguments)...);
  if constexpr (Kind == When::At) return time.at(std::forward<Arguments>(arguments)...);
}

auto timer_callback(Binding& binding, int reference) {
  return [function = Function(binding, reference)](const Firing& firing) {
    function.call_and_report(false, [&](lua_State* state) {
      Call::push(state, firing.late);
      Call::push(state, firing.id);
      return 2;
    });
  };
}

// (name, seconds, [callback], [clock]) or (seconds, callback or payload, [clock])
template <When Kind>
int schedule(Call& c) {
  c.check_timer_limit();
  Time& time = c.time;
  TimerId id;
  if (c.is(1, LUA_TSTRING)) {
    const std::string_view name = c.name(1, "name");
    const double seconds = c.amount(2, "seconds");
    const bool third_is_clock = c.is(3, LUA_TSTRING) || helper_at<LocalClock>(c, 3) != nullptr;
    const bool calls = c.has(3) && !third_is_clock;
    const Clock clock = c.clock(third_is_clock ? 3 : 4);
    const int callback = calls ? c.reference(3, "callback") : LUA_NOREF;
    id = calls ? start_timer<Kind>(time, name, seconds, timer_callback(c.binding, callback), clock)
               : start_timer<Kind>(time, name, seconds, clock);
  } else {
    const double seconds = c.amount(1, "seconds");
    const Clock clock = c.clock(3);
    if (c.is(2, LUA_TNUMBER)) {
      id = start_timer<Kind>(time, seconds, c.whole(2, "payload"), clock);
    } else {
      const int callback = c.reference(2, "callback");
      id = start_timer<Kind>(time, seconds, timer_callback(c.binding, callback), clock);
    }
  }
  return c.give(c.own(id));
}

// By name, by id, or as a trigger of Ess. Nil is no timer, as the id of a refused call is.
TimerId timer(Call& c) {
  if (const auto trigger = trigger_at(c, 1)) return *trigger;
  if (c.is(1, LUA_TSTRING)) return c.time.find(c.name(1, "timer"));
  if (c.has(1) && !c.is(1, LUA_TNUMBER)) c.reject(1, "timer", "a name or an id");
  return {c.has(1) ? c.whole(1, "timer") : 0};
}

int firings(Call& c) {
  return push_list(c.state, c.time.firings(), [&](const Firing& firing) {
    lua_createtable(c.state, 0, 3);
    set_field(c.state, "id", firing.id);
    set_field(c.state, "payload", firing.payload);
    set_field(c.state, "late", firing.late);
  });
}

constexpr Entry timer_entries[] = {
    {"after", schedule<When::After>},
    {"every", schedule<When::Every>},
    {"at", schedule<When::At>},
    {"firings", firings},
    {"fired", [](Call& c) { return c.give(c.time.fired(c.name(1, "name"))); }},
    {"fired_count", [](Call& c) { return c.give(c.time.fired_count(c.name(1, "name"))); }},
    {"find", [](Call& c) { return c.give(c.time.find(c.name(1, "name"))); }},
    {"cancel", [](Call& c) { return c.give(c.time.cancel(timer(c))); }},
    {"is_scheduled", [](Call& c) { return c.give(c.time.is_scheduled(timer(c))); }},
    {"remaining", [](Call& c) { return c.give(c.time.remaining(timer(c))); }},
    {"reschedule",
     [](Call& c) { return c.give(c.time.reschedule(timer(c), c.amount(2, "seconds"))); }},
    {"pause_timer", [](Call& c) { return c.give(c.time.pause_timer(timer(c))); }},
    {"resume_timer", [](Call& c) { return c.give(c.time.resume_timer(timer(c))); }},
    {"set_group", [](Call& c) { return c.give(c.time.set_group(timer(c), c.name(2, "group"))); }},
    {"cancel_group", [](Call& c) { return c.give(c.time.cancel_group(c.name(1, "group"))); }},
    {"timer_count", [](Call& c) { return c.give(c.time.timer_count()); }}};

}  // namespace

void add_timers(const Tables& tables) { tables.add("takt.time", timer_entries); }

}  // namespace takt::lua
