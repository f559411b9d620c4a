// takt.loops, and what ess.lua builds Ess.Loop on.

#include "lua/call.hpp"
#include "support/scope_exit.hpp"

namespace takt::lua {
namespace {

template <bool IsEss>
auto loop_tick(Binding& binding, int reference, std::string_view id) {
  return [function = Function(binding, reference), name = std::string(id)]() -> TickResult {
    const std::string*& ticking = function.binding().ticking_loop;
    const detail::ScopeExit leave([&, outer = std::exchange(ticking, &name)] { ticking = outer; });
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

int start_loop(Call& c) {
  c.check_timer_limit();
  const std::string_view id = c.name(1, "id");
  const double interval = c.amount(2, "interval");
  const Clock clock = c.clock(4);
  const int tick = c.reference(3, "tick");
  return c.give(c.own(c.loops.start(id, interval, loop_tick<false>(c.binding, tick, id), clock)));
}

int start_ess_loop(Call& c) {
  c.check_timer_limit();
  const std::string_view id = c.name(1, "id");
  const double interval = c.ess_amount(2).value_or(1);
  const Clock clock = c.is_clock(4) ? c.clock(4) : Clock::Game;
  const int tick = c.ess_reference(3, "tickFn");
  return c.give(c.own(c.loops.start(id, interval, loop_tick<true>(c.binding, tick, id), clock)));
}

template <bool IsEss>
void push_stats(const Call& c, const LoopStats& stats) {
  lua_State* state = c.state;
  const auto [last, average] = c.ctx.keep(std::array{stats.last_duration, stats.average_duration});
  lua_createtable(state, 0, 6);
  set_field(state, "id", stats.id);
  set_field(state, "interval", stats.interval);
  if constexpr (IsEss) {
    // Ess counts a tick once it has ended, and has no durations before that.
    const std::string* ticking = c.binding.ticking_loop;
    const bool is_in_tick = stats.ticks > 0 && ticking && *ticking == stats.id;
    const std::uint64_t ticks = is_in_tick ? stats.ticks - 1 : stats.ticks;
    set_field(state, "ticks", ticks);
    if (ticks == 0) return;
    set_field(state, "lastDuration", last);
    set_field(state, "avgDuration", average);
  } else {
    set_field(state, "ticks", stats.ticks);
    set_field(state, "last_duration", last);
    set_field(state, "average_duration", average);
    set_field(state, "last_error", stats.last_error);
  }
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

constexpr Entry loop_entries[] = {{"start", start_loop},
                                  {"stop", stop_loop},
                                  {"is_running", is_running},
                                  {"stats", loop_stats<false>},
                                  {"list", list_loops<false>},
                                  {"last_error", last_error},
                                  {"clear", [](Call& c) { return c.loops.clear(), 0; }}};

constexpr Entry ess_loop_entries[] = {{"start", start_ess_loop},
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
