// takt.advance, takt.tick, and the clocks and controls of takt.time.

#include <algorithm>
#include <takt/time/format.hpp>

#include "lua/call.hpp"

namespace takt::lua {
namespace {

// `run` takes the step. An error in the step ends the stepping, and is raised after the frame.
template <class Run>
int run_frame(Call& c, int step_index, Run run) {
  if (c.binding.guard) c.fail("frames are the host's to drive");
  const bool has_step = c.has(step_index);
  if (has_step) c.expect(step_index, "step", LUA_TFUNCTION);
  bool failed = false;
  run([&] {
    if (!has_step || failed) return;
    lua_pushvalue(c.state, step_index);
    failed = lua_pcall(c.state, 0, 0, 0) != 0;
  });
  if (failed) raise(c.state);
  return 0;
}

int advance(Call& c) {
  if (!c.has(1) || c.is(1, LUA_TFUNCTION)) {
    return run_frame(c, c.has(1) ? 1 : 2, [&](StepFunction step) { c.ctx.advance(step); });
  }
  const double seconds = c.amount(1, "seconds");
  return run_frame(c, 2, [&](StepFunction step) { c.ctx.advance(seconds, step); });
}

int slow_motion(Call& c) {
  const double scale = c.amount(1, "scale");
  const double seconds = c.amount(2, "seconds");
  const EffectId id = c.time.slow_motion(scale, seconds, c.amount_or(3, "ease_out", 0));
  c.binding.add_effect(id, seconds);
  return c.give(id);
}

int hit_stop(Call& c) {
  const double seconds = c.amount(1, "seconds");
  const EffectId id = c.time.hit_stop(seconds);
  c.binding.add_effect(id, seconds);
  return c.give(id);
}

std::string_view reason(Call& c) { return c.has(1) ? c.name(1, "reason") : ""; }

template <auto Getter>
int read_time(Call& c) {
  return c.give((c.time.*Getter)());
}

template <void (Time::*Setter)(bool)>
int switch_time(Call& c) {
  c.expect(1, "on", LUA_TBOOLEAN);
  return (c.time.*Setter)(c.flag(1)), 0;
}

int frame_stats(Call& c) {
  const FrameStats stats = c.time.frame_stats();
  lua_createtable(c.state, 0, 6);
  set_field(c.state, "frames", stats.frames);
  set_field(c.state, "average_seconds", stats.average_seconds);
  set_field(c.state, "worst_seconds", stats.worst_seconds);
  set_field(c.state, "average_fps", stats.average_fps);
  set_field(c.state, "one_percent_low_fps", stats.one_percent_low_fps);
  set_field(c.state, "dropped_seconds", stats.dropped_seconds);
  return 1;
}

constexpr Entry context_entries[] = {
    {"advance", advance},
    {"tick", [](Call& c) { return run_frame(c, 1, [&](StepFunction step) { c.ctx.tick(step); }); }},
    {"in_step", [](Call& c) { return c.give(c.ctx.in_step()); }},
    {"log", [](Call& c) { return c.ctx.log(c.text(1, "message")), 0; }},
    {"format_time", [](Call& c) {
       const double seconds = c.number(1, "seconds");
       c.binding.text = format_time(seconds, c.flag(2));
       return c.give_text();
     }}};

constexpr Entry time_entries[] = {
    {"delta", read_time<&Time::delta>},
    {"real_delta", read_time<&Time::real_delta>},
    {"fixed_delta", read_time<&Time::fixed_delta>},
    {"blend", read_time<&Time::blend>},
    {"elapsed", read_time<&Time::elapsed>},
    {"real_elapsed", read_time<&Time::real_elapsed>},
    {"steps", read_time<&Time::steps>},
    {"frames", read_time<&Time::frames>},
    {"fps", read_time<&Time::fps>},
    {"frame_stats", frame_stats},
    {"step_rate", read_time<&Time::step_rate>},
    {"scale", read_time<&Time::scale>},
    {"fast_forward", read_time<&Time::fast_forward>},
    {"achieved_speed", read_time<&Time::achieved_speed>},
    {"is_frozen", read_time<&Time::is_frozen>},
    {"slow_motion_scale", read_time<&Time::slow_motion_scale>},
    {"manual_stepping", read_time<&Time::manual_stepping>},
    {"smoothing", read_time<&Time::smoothing>},
    {"set_manual_stepping", switch_time<&Time::set_manual_stepping>},
    {"set_smoothing", switch_time<&Time::set_smoothing>},
    {"set_step_rate",
     [](Call& c) {
       const auto rate = std::min<std::uint64_t>(c.whole(1, "rate"), max_step_rate);
       return c.time.set_step_rate(static_cast<int>(rate)), 0;
     }},
    {"set_scale", [](Call& c) { return c.time.set_scale(c.amount(1, "scale")), 0; }},
    {"set_fast_forward", [](Call& c) { return c.time.set_fast_forward(c.amount(1, "speed")), 0; }},
    {"hit_stop", hit_stop},
    {"slow_motion", slow_motion},
    {"end_effect", [](Call& c) { return c.time.end_effect({c.whole(1, "id")}), 0; }},
    {"pause", [](Call& c) { return c.time.pause(reason(c)), 0; }},
    {"resume", [](Call& c) { return c.time.resume(reason(c)), 0; }},
    {"resume_all", [](Call& c) { return c.time.resume_all(), 0; }},
    {"is_paused",
     [](Call& c) { return c.give(c.has(1) ? c.time.is_paused(reason(c)) : c.time.is_paused()); }}};

}  // namespace

void add_time(const Tables& tables) {
  tables.add("takt", context_entries);
  tables.add("takt.time", time_entries);
  lua_State* state = tables.state;
  tables.push("takt");
  set_field(state, "default_step_rate", default_step_rate);
  set_field(state, "min_step_rate", min_step_rate);
  set_field(state, "max_step_rate", max_step_rate);
  set_field(state, "max_fast_forward", max_fast_forward);
  set_field(state, "max_delta", max_delta);
  tables.push("takt.Clock");
  set_field(state, "Game", "game");
  set_field(state, "Step", "step");
  set_field(state, "Real", "real");
  lua_pop(state, 2);
}

}  // namespace takt::lua
