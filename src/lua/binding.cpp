#include "lua/binding.hpp"

#include <cstdio>
#include <new>

#include "context/menu_blocks.hpp"
#include "support/scope_exit.hpp"

namespace takt::lua {
namespace {

constexpr std::size_t max_error_size = 10'000;
char registry_key;  // only its address counts

bool starts_with_place(std::string_view message) {
  for (auto colon = message.find(':'); colon < LUA_IDSIZE; colon = message.find(':', colon + 1)) {
    const std::size_t end = message.find_first_not_of("0123456789", colon + 1);
    if (end > colon + 1 && end < message.size() && message[end] == ':') return true;
  }
  return false;
}

// Turns whatever was raised into a message with a place.
int describe_error(lua_State* state) {
  if (!lua_isstring(state, 1) &&
      !(luaL_callmeta(state, 1, "__tostring") && lua_isstring(state, -1))) {
    lua_pushfstring(state, "an error that is a %s value", luaL_typename(state, 1));
  }
  if (starts_with_place(text_at(state, -1))) return 1;
  lua_pushstring(state, Place(state).text.data());
  lua_insert(state, -2);
  lua_concat(state, 2);
  return 1;
}

int reference_to(lua_State* state, lua_CFunction function, int upvalues) {
  lua_pushcclosure(state, function, upvalues);
  return luaL_ref(state, LUA_REGISTRYINDEX);
}

Mods side_of(Context& ctx, bool is_mod) {
  return is_mod ? ctx.mods() : Mods{ctx.time, ctx.loops, ctx.tasks};
}

}  // namespace

Place::Place(lua_State* state) {
  lua_Debug frame{};
  for (int level = 0; level < 20 && lua_getstack(state, level, &frame); ++level) {
    lua_getinfo(state, "Sl", &frame);
    if (frame.currentline <= 0 || std::string_view(frame.short_src) == "takt") continue;
    std::snprintf(text.data(), text.size(), "%s:%d: ", frame.short_src, frame.currentline);
    return;
  }
}

Binding::Binding(Context* ctx, Options host_options)
    : options(std::move(host_options)),
      own_context(ctx ? nullptr : std::make_unique<Context>()),
      context(ctx ? *ctx : *own_context),
      is_mod(ctx && !options.is_game),
      own(side_of(*context.get(), is_mod)) {}

void Binding::attach(lua_State* state) {
  using Holder = std::shared_ptr<Binding>;
  auto* holder = new (lua_newuserdata(state, sizeof(Holder))) Holder();
  lua_newtable(state);
  lua_pushcfunction(state, [](lua_State* closing) {
    const Holder binding = std::move(*static_cast<Holder*>(lua_touserdata(closing, 1)));
    if (binding) binding->close();
    return 0;
  });
  lua_setfield(state, -2, "__gc");
  lua_setmetatable(state, -2);
  *holder = shared_from_this();

  lua_newtable(state);
  button_cache = luaL_ref(state, LUA_REGISTRYINDEX);
  describe_error_ = reference_to(state, describe_error, 0);
  lua_pushvalue(state, -1);
  trampoline_ = reference_to(
      state,
      [](lua_State* running) {
        const Binding& binding = *at(running, lua_upvalueindex(1));
        binding.invoke_(binding.body_, running);
        return 0;
      },
      1);
  lua_State* created = lua_newthread(state);
  luaL_ref(state, LUA_REGISTRYINDEX);
  thread = created;

  lua_pushlightuserdata(state, &registry_key);
  lua_pushvalue(state, -2);
  lua_rawset(state, LUA_REGISTRYINDEX);
}

Binding* Binding::of(lua_State* state) {
  lua_pushlightuserdata(state, &registry_key);
  lua_rawget(state, LUA_REGISTRYINDEX);
  Binding* binding = lua_isnil(state, -1) ? nullptr : at(state, -1);
  lua_pop(state, 1);
  return binding;
}

void Binding::close() {
  guard.reset();
  thread = nullptr;
  for (auto& [name, each] : scripts) release(each);
  console.reset();
  polling = {};
  own_context.reset();
}

Error Binding::protect(Script& running, Invoke invoke, void* body) {
  if (!thread || stop_reason()) return refusal();
  const Entered entered = enter(running);
  invoke_ = invoke;
  body_ = body;
  lua_rawgeti(thread, LUA_REGISTRYINDEX, trampoline_);
  return leave(entered, lua_pcall(thread, 0, 0, entered.top + 1) != 0);
}

Error Binding::refusal() const { return thread ? stop_reason() : "the Lua state is closed"; }

Binding::Entered Binding::enter(Script& running) {
  if (depth_++ == 0 && guard) guard->enter(std::exchange(fresh_run, false));
  const Entered entered{std::exchange(script, &running), lua_gettop(thread)};
  lua_rawgeti(thread, LUA_REGISTRYINDEX, describe_error_);
  return entered;
}

Error Binding::leave(Entered entered, bool failed) {
  script = entered.outer;
  if (--depth_ == 0 && guard) guard->leave();

  const detail::ScopeExit pop([&] { lua_settop(thread, entered.top); });
  if (const char* reason = stop_reason()) {
    for (auto& [name, each] : scripts) release(each);
    return reason;
  }
  if (!failed) return std::nullopt;
  return lua_type(thread, -1) == LUA_TSTRING
             ? std::string(text_at(thread, -1).substr(0, max_error_size))
             : "an unknown error";
}

void Binding::report(const std::string& error, bool through_ess) {
  const auto log_in_lua = [&](lua_State* state) {
    lua_getglobal(state, "Ess");
    lua_getfield(state, -1, "Log");
    lua_pushlstring(state, error.data(), error.size());
    lua_call(state, 1, 0);
  };
  if (!through_ess || protect(*script, log_in_lua)) {
    if (const Context* ctx = context.get()) ctx->log(error);
  }
  if (options.on_error) options.on_error(error);
}

void Binding::print(std::string_view line) const {
  if (options.print) return options.print(line);
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::fputc('\n', stdout);
}

void Binding::release(Script& ended) {
  if (console_owner == &ended && console) console->close();
  ended.timers.release();  // first, so that none of its tasks hears of the end of another
  if (context.get()) {
    for (const Script::Effect& effect : ended.effects) own.time.end_effect(effect.id);
    if (slowmo_owner == &ended) end_slowmo();
    while (ended.blocks > 0) set_blocked(ended, false);
    for (LocalClock clock : std::exchange(ended.clocks, {})) clock.destroy();
  }
  ended = {};
}

void Binding::set_blocked(Script& blocking, bool is_blocked) {
  Context& ctx = *context.get();
  blocking.blocks += is_blocked ? 1 : -1;
  if (is_mod) return is_blocked ? detail::add_menu_block(ctx) : detail::lift_menu_block(ctx);
  is_blocked ? ctx.input.block() : ctx.input.unblock();
}

void Binding::add_effect(EffectId id, Duration length) {
  std::erase_if(script->effects,
                [](const Script::Effect& effect) { return effect.running.ready(); });
  if (!id) return;
  script->effects.push_back({id, own.time.cooldown(length, Clock::Step)});
  script->effects.back().running.trigger();
}

void Binding::end_slowmo() {
  if (slowmo) own.time.end_effect(std::exchange(slowmo, {}));
}

int Binding::make_reference(lua_State* state) {
  if (free_references_.empty()) return luaL_ref(state, LUA_REGISTRYINDEX);
  const int reference = free_references_.back();
  free_references_.pop_back();
  lua_rawseti(state, LUA_REGISTRYINDEX, reference);
  return reference;
}

void Binding::drop_reference(int reference) {
  if (!thread) return;
  lua_pushboolean(thread, 0);
  lua_rawseti(thread, LUA_REGISTRYINDEX, reference);
  free_references_.push_back(reference);
}

}  // namespace takt::lua
