#include "takt/lua/lua.hpp"

#include <algorithm>

#include "lua/call.hpp"
#include "lua/sources.hpp"

namespace takt::lua {
namespace {

constexpr const char* not_open = "takt is not open in this Lua state";

// Runs one of takt's own Lua files on the values on top of the stack.
void run_own(lua_State* state, std::string_view source, int arguments) {
  if (luaL_loadbuffer(state, source.data(), source.size(), "=takt") != 0) raise(state);
  lua_insert(state, -arguments - 1);
  lua_call(state, arguments, 0);
}

// For takt's own Lua files.
constexpr Entry internal_entries[] = {
    {"report",
     [](Call& c) {
       const std::string_view message = c.text(1, "message");
       return c.binding.report(std::string(message), false), 0;
     }},

    {"is_callback", [](Call& c) { return c.give(c.state == c.binding.thread); }},
    {"is_stopped", [](Call& c) { return c.give(c.binding.stop_reason() != nullptr); }}};

enum class Mode { Check, Run, Reload };

Error run_script(lua_State* state, std::string_view name, std::string_view source, Mode mode) {
  Binding* binding = Binding::of(state);
  if (!binding) return not_open;
  if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
  // The line of "#!" goes, and its end stays, so that lines keep their numbers.
  if (source.starts_with('#')) source.remove_prefix(std::min(source.find('\n'), source.size()));
  if (source.starts_with('\x1b')) return std::string(name) + ": bytecode is not allowed";

  Script& script = binding->scripts[std::string(name)];
  const std::string chunk_name = "@" + std::string(name);
  binding->fresh_run = true;
  return binding->protect(script, [&](lua_State* thread) {
    if (luaL_loadbuffer(thread, source.data(), source.size(), chunk_name.c_str()) != 0)
      raise(thread);
    if (mode == Mode::Reload) binding->release(script);
    if (mode != Mode::Check) lua_call(thread, 0, 0);
  });
}

}  // namespace

void open_api(lua_State* state, Binding& binding) {
  binding.attach(state);
  const Tables tables(state);
  // The console listens after poll() does, and so hears first.
  for (const auto add : {add_time, add_timers, add_helpers, add_local_clocks, add_tasks, add_keep,
                         add_random, add_loops, add_input, add_events, add_love, add_actions,
                         add_ess_time, add_ess_input, add_console}) {
    add(tables);
  }
  tables.add("internal", internal_entries);
  for (const std::string_view source : {sources::tasks, sources::love, sources::ess}) {
    tables.push("takt");
    tables.push("internal");
    tables.push("Ess");
    run_own(state, source, 3);
  }
  tables.push("");
  binding.api = luaL_ref(state, LUA_REGISTRYINDEX);
  tables.push("Ess");
  lua_setglobal(state, "Ess");
  tables.push("takt");
}

Error open(lua_State* state, Context& ctx, Options options) {
  if (const Binding* old = Binding::of(state); old && old->context.get()) {
    return "takt is open in this Lua state already";
  }
  const auto binding = std::make_shared<Binding>(&ctx, std::move(options));
  const lua_CFunction opening = [](lua_State* running) {
    open_api(running, *static_cast<Binding*>(lua_touserdata(running, 1)));
    lua_getfield(running, LUA_REGISTRYINDEX, "_LOADED");
    lua_insert(running, -2);
    lua_setfield(running, -2, "takt");
    return 0;
  };
#if LUA_VERSION_NUM >= 502
  lua_pushcfunction(state, opening);
  lua_pushlightuserdata(state, binding.get());
  if (lua_pcall(state, 1, 0, 0) == 0) return std::nullopt;
#else
  if (lua_cpcall(state, opening, binding.get()) == 0) return std::nullopt;
#endif
  Error error(text_at(state, -1));
  lua_pop(state, 1);
  return error;
}

Error run(lua_State* state, std::string_view name, std::string_view source) {
  return run_script(state, name, source, Mode::Run);
}

Error reload(lua_State* state, std::string_view name, std::string_view source) {
  return run_script(state, name, source, Mode::Reload);
}

Error check(lua_State* state, std::string_view name, std::string_view source) {
  return run_script(state, name, source, Mode::Check);
}

void release(lua_State* state, std::string_view name) {
  if (Binding* binding = Binding::of(state)) binding->release(binding->scripts[std::string(name)]);
}

Error guard(lua_State* state, Limits limits) {
  Binding* binding = Binding::of(state);
  if (!binding) return not_open;
  if (binding->guard) return "the guard is on already";
  if (!(limits.time.seconds > 0)) return "the guard's time limit must be above 0";
  Error error = binding->protect(*binding->script, [&](lua_State* thread) {
    for (const std::string_view source : {sources::sandbox, sources::repeatable}) {
      lua_rawgeti(thread, LUA_REGISTRYINDEX, binding->api);
      lua_getfield(thread, -1, "takt");
      lua_getfield(thread, -2, "internal");
      run_own(thread, source, 2);
    }
  });
  if (error) return error;
  binding->guard =
      std::make_unique<Guard>(limits, binding->context, std::array{binding->thread, state});
  return std::nullopt;
}

Error stopped(lua_State* state) {
  const Binding* binding = Binding::of(state);
  return binding && binding->stop_reason() ? Error(binding->stop_reason()) : std::nullopt;
}

TextConsole* console(lua_State* state) {
  const Binding* binding = Binding::of(state);
  return binding ? binding->console.get() : nullptr;
}

}  // namespace takt::lua
