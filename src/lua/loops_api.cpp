// takt.loops and Ess.Loop, which differ in their spelling and defaults.

#include "lua/call.hpp"

namespace takt::lua {
namespace {

template <bool IsEss>
auto loop_tick(Binding& binding, int reference, std::string_view id) {
  return [function = Function(binding, reference), name = std::string(id)]() -> TickResult {
    bool goes_on = false;
    Error error = function.call([](lua_State* /*state*/) { return 0; },
                                [&](lua_State* state) {
                                  // As in C++, a tick that gives nothing goes on. Ess has it stop.
                                  goes_on =
                                      lua_toboolean(state, -1) || (!IsEss && lua_isnil(state, -1));
                                });
    if (!error) return goes_on;
    function.binding().report("loop \"" + name + "\" stopped: " + *error, IsEss);
    return TickResult::failure(std::move(*error), false);
  };
}

template <bool IsEss>
int start_loop(Call& c) {
  c.check_timer_limit();
  const std::string_view id = c.name(1, "id");
  const double interval = IsEss ? c.amount_or(2, "interval", 1) : c.amount(2, "interval");
  const Clock clock = c.clock(4);
  const int tick = c.reference(3, IsEss ? "tickFn" : "tick");
  const TimerId timer = c.loops.start(id, interval, loop_tick<IsEss>(c.binding, tick, id), clock);
  c.own(timer);
  return IsEss ? 0 : c.give(timer);
}

template <bool IsEss>
void push_stats(const Call& c, const LoopStats& stats) {
  lua_State* state = c.state;
  const auto [last, average] = c.ctx.keep(std::array{stats.last_duration, stats.average_duration});
  lua_createtable(state, 0, 6);
  set_field(state, "id", stats.id);
  set_field(state, "interval", stats.interval);
  set_field(state, "ticks", stats.ticks);
  set_field(state, IsEss ? "lastDuration" : "last_duration", last);
  set_field(state, IsEss ? "avgDuration" : "average_duration", average);
  set_field(state, IsEss ? "lastError" : "last_error", stats.last_error);
}

template <bool IsEss>
int loop_stats(Call& c) {
  const std::string_view id = c.name(1, "id");
  auto& stats = make_value<std::optional<LoopStats>>(c.state);
  stats = c.loops.stats(id);
  stats ? push_stats<IsEss>(c, *stats) : lua_pushnil(c.state);
  return give_back(stats, 1);
}

template <bool IsEss>
int list_loops(Call& c) {
  auto& all = make_value<std::vector<LoopStats>>(c.state);
  all = c.loops.list();
  push_list(c.state, all, [&](const LoopStats& stats) { push_stats<IsEss>(c, stats); });
  return give_back(all, 1);
}

int last_error(Call& c) {
  const std::string_view id = c.name(1, "id");
  auto& error = make_value<Error>(c.state);
  error = c.loops.last_error(id);
  Call::push(c.state, error);
  return give_back(error, 1);
}

int stop_loop(Call& c) { return c.give(c.loops.stop(c.name(1, "id"))); }
int is_running(Call& c) { return c.give(c.loops.is_running(c.name(1, "id"))); }

constexpr Entry loop_entries[] = {{"start", start_loop<false>},
                                  {"stop", stop_loop},
                                  {"is_running", is_running},
                                  {"stats", loop_stats<false>},
                                  {"list", list_loops<false>},
                                  {"last_error", last_error},
                                  {"clear", [](Call& c) { return c.loops.clear(), 0; }}};

constexpr Entry ess_loop_entries[] = {{"start", start_loop<true>},
                                      {"stop", stop_loop},
                                      {"isRunning", is_running},
                                      {"stats", loop_stats<true>},
                                      {"list", list_loops<true>}};

}  // namespace

void add_loops(const Tables& tables) {
  tables.add("takt.loops", loop_entries);
  tables.add("Ess.Loop", ess_loop_entries);
}

}  // namespace takt::lua
