#include "lua/call.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>

#include "lua/helpers.hpp"

namespace takt::lua {
namespace {

constexpr const char* bad_argument = "%sbad argument #%d (%s) to '%s': expected %s, got %s";

// Upvalues: the binding's userdata, the entry, the table or a closure's value, and the full name.
int dispatch(lua_State* state) {
  Binding* binding = Binding::at(state, lua_upvalueindex(1));
  const auto& entry = *static_cast<const Entry*>(lua_touserdata(state, lua_upvalueindex(2)));
  const char* name = lua_tostring(state, lua_upvalueindex(4));
  Context* ctx = binding ? binding->context.get() : nullptr;
  if (!ctx) return luaL_error(state, "%s: its context has ended", name);
  if (lua_istable(state, 1) && lua_rawequal(state, 1, Call::closure_value)) lua_remove(state, 1);

  Call call(state, *binding, *ctx, name);
  std::array<char, 200> message;  // NOLINT(*-member-init): written before use
  try {
    return entry.function(call);
  } catch (const std::exception& error) {  // not (...), which would swallow LuaJIT's errors
    std::snprintf(message.data(), message.size(), "%s", error.what());
  }
  call.fail(message.data());
}

// The closure's value and its name are on top of the stack.
void push_dispatcher(lua_State* state, int userdata, const Entry& entry) {
  lua_pushvalue(state, userdata);
  lua_insert(state, -3);
  lua_pushlightuserdata(state, const_cast<Entry*>(&entry));
  lua_insert(state, -3);
  lua_pushcclosure(state, dispatch, 4);
}

bool equals_ignoring_case(std::string_view text, std::string_view lower) {
  return std::equal(text.begin(), text.end(), lower.begin(), lower.end(),
                    [](unsigned char a, char b) { return std::tolower(a) == b; });
}

}  // namespace

void Call::fail(const char* message) const {
  lua_pushfstring(state, "%s%s: %s", Place(state).text.data(), function_, message);
  raise(state);
}

void Call::reject(int index, const char* argument, const char* expected) const {
  const char* got = has(index) ? luaL_typename(state, index) : "nil";
  if (is(index, LUA_TNUMBER)) {
    got = lua_tostring(state, index);
  } else if (is(index, LUA_TSTRING) && length_of(state, index) <= 40) {
    got = lua_pushfstring(state, "\"%s\"", lua_tostring(state, index));
  }
  const bool is_field = table_argument_ != 0 && index >= first_field_;
  lua_pushfstring(state, bad_argument, Place(state).text.data(), is_field ? table_argument_ : index,
                  argument, function_, expected, got);
  raise(state);
}

void Call::expect(int index, const char* argument, int type) const {
  if (!is(index, type)) {
    reject(index, argument,
           type == LUA_TTABLE      ? "a table"
           : type == LUA_TFUNCTION ? "a function"
                                   : "a boolean");
  }
}

double Call::number(int index, const char* argument) const {
  const double value = lua_tonumber(state, index);
  if (!is(index, LUA_TNUMBER) || !std::isfinite(value)) reject(index, argument, "a finite number");
  return value;
}

double Call::amount(int index, const char* argument) const {
  const double value = number(index, argument);
  if (value < 0) reject(index, argument, "a number that is not negative");
  return value;
}

std::uint64_t Call::whole(int index, const char* argument, double max) const {
  const double value = amount(index, argument);
  if (value != std::floor(value)) reject(index, argument, "a whole number");
  if (value > max) reject(index, argument, lua_pushfstring(state, "at most %f", max));
  return static_cast<std::uint64_t>(value);
}

std::string_view Call::text(int index, const char* argument) const {
  if (!lua_isstring(state, index)) reject(index, argument, "a string");
  return text_at(state, index);
}

std::string_view Call::name(int index, const char* argument) const {
  const std::string_view value = text(index, argument);
  if (value.size() > max_name_size) reject(index, argument, "a name of at most 256 bytes");
  return value;
}

bool Call::is_clock(int index) const {
  if (!is(index, LUA_TSTRING)) return helper_at<LocalClock>(*this, index) != nullptr;
  return std::ranges::any_of(clock_names, [&](std::string_view each) {
    return equals_ignoring_case(text_at(state, index), each);
  });
}

Clock Call::clock(int index) const {
  if (const LocalClock* local = helper_at<LocalClock>(*this, index)) return *local;
  return static_cast<Clock>(choice(index, "clock", clock_names, 0));
}

std::size_t Call::choice(int index, const char* argument, std::span<const std::string_view> names,
                         std::size_t fallback) const {
  if (!has(index)) return fallback;
  for (std::size_t i = 0; i < names.size() && is(index, LUA_TSTRING); ++i) {
    if (equals_ignoring_case(text_at(state, index), names[i])) return i;
  }
  binding.text = "one of";
  for (const std::string_view each : names) binding.text.append(" \"").append(each).append("\"");
  reject(index, argument, lua_pushfstring(state, "%s", binding.text.c_str()));
}

Button Call::button(int index, const char* argument) const {
  constexpr const char* expected = R"(a name such as "Space" or "Page Up")";
  if (!is(index, LUA_TSTRING)) reject(index, argument, expected);
  lua_rawgeti(state, LUA_REGISTRYINDEX, binding.button_cache);
  lua_pushvalue(state, index);
  lua_rawget(state, -2);
  Button found = Button::from_index(static_cast<unsigned>(lua_tointeger(state, -1)));
  lua_pop(state, 1);
  if (found == Button()) {
    found = parse_button(text_at(state, index)).value_or(Button());
    if (found == Button()) reject(index, argument, expected);
    lua_pushvalue(state, index);
    push(state, found.index());
    lua_rawset(state, -3);
  }
  lua_pop(state, 1);
  return found;
}

Vec2 Call::pair(int index, const char* first, const char* second) const {
  const auto part = [&](int at, const char* argument) {
    return static_cast<float>(std::clamp(number(at, argument), -1e9, 1e9));
  };
  return {part(index, first), part(index + 1, second)};
}

Key Call::key(int index, const char* argument) const {
  const Button found = button(index, argument);
  if (found != found.key()) reject(index, argument, "the name of a key");
  return found.key();
}

Action Call::action(int index) const {
  Action found;
  if (is(index, LUA_TSTRING)) found = ctx.actions.find(name(index, "action"));
  if (is(index, LUA_TNUMBER))
    found.id = static_cast<std::uint16_t>(whole(index, "action", max_actions));
  if (ctx.actions.name(found).empty()) reject(index, "action", "an action or the name of one");
  return found;
}

MouseButton Call::mouse_button(int index) const {
  const Button found = button(index, "button");
  if (found.device() != Device::Mouse) reject(index, "button", R"(a name such as "Mouse Left")");
  return static_cast<MouseButton>(found.number());
}

PadButton Call::pad_button(int index) const {
  const Button found = button(index, "button");
  if (found.device() != Device::Pad) reject(index, "button", R"(a name such as "Pad South")");
  return static_cast<PadButton>(found.number());
}

PadAxis Call::pad_axis(int index) const {
  const auto axis = parse_pad_axis(text(index, "axis"));
  if (!axis) reject(index, "axis", R"(a name such as "Pad Left X")");
  return *axis;
}

int Call::field(int index, const char* name) {
  luaL_checkstack(state, LUA_MINSTACK, nullptr);
  if (has(index)) {
    expect(index, "options", LUA_TTABLE);
    lua_getfield(state, index, name);
  } else {
    lua_settop(state, std::max(lua_gettop(state), index) + 1);
  }
  if (std::exchange(table_argument_, index) == 0) first_field_ = lua_gettop(state);
  return lua_gettop(state);
}

int Call::reference(int index, const char* argument) const {
  expect(index, argument, LUA_TFUNCTION);
  lua_pushvalue(state, index);
  return binding.make_reference(state);
}

bool Call::is_callable(int index) const {
  if (is(index, LUA_TFUNCTION)) return true;
  if (!has(index) || luaL_getmetafield(state, index, "__call") == 0) return false;
  lua_pop(state, 1);
  return true;
}

int Call::ess_reference(int index, const char* argument) const {
  if (is_callable(index)) {
    lua_pushvalue(state, index);
  } else {
    lua_pushfstring(state, bad_argument, Place(state).text.data(), index, argument, function_,
                    "a function", has(index) ? luaL_typename(state, index) : "nil");
    const lua_CFunction raise_message = [](lua_State* running) {
      lua_pushvalue(running, lua_upvalueindex(1));
      return lua_error(running);
    };
    lua_pushcclosure(state, raise_message, 1);
  }
  return binding.make_reference(state);
}

std::optional<double> Call::ess_amount(int index) const {
  const double value = lua_tonumber(state, index);
  if (!lua_isnumber(state, index) || std::isnan(value)) return std::nullopt;
  return std::clamp(value, 0.0, max_duration);
}

void Call::check_timer_limit() const {
  if (binding.guard) binding.guard->check_timers(state, ctx);
}

TimerId Call::own(TimerId id) const {
  time.set_owner(id, binding.script->timers);
  return id;
}

int Call::give_closure(const Entry& entry) const {
  lua_pushstring(state, entry.name);
  push_dispatcher(state, lua_upvalueindex(1), entry);
  return 1;
}

bool Call::push_closure_value(int index, const Entry& entry) const {
  if (lua_tocfunction(state, index) != dispatch) return false;
  lua_getupvalue(state, index, 1);
  lua_getupvalue(state, index, 2);
  const bool fits = Binding::at(state, -2) == &binding && lua_touserdata(state, -1) == &entry;
  lua_pop(state, 2);
  if (fits) lua_getupvalue(state, index, 3);
  return fits;
}

Tables::Tables(lua_State* opening)
    : state(opening), binding(*Binding::at(opening, -1)), userdata_(lua_gettop(opening)) {
  luaL_checkstack(state, LUA_MINSTACK, nullptr);
  lua_newtable(state);
}

void Tables::push(std::string_view path) const {
  lua_pushvalue(state, userdata_ + 1);
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(part.size() + 1, path.size()));
    Call::push(state, part);
    lua_rawget(state, -2);
    if (lua_isnil(state, -1)) {
      lua_pop(state, 1);
      lua_newtable(state);
      Call::push(state, part);
      lua_pushvalue(state, -2);
      lua_rawset(state, -4);
    }
    lua_remove(state, -2);
  }
}

void Tables::add(std::string_view path, std::span<const Entry> entries) const {
  push(path);
  fill(path, entries);
  lua_pop(state, 1);
}

void Tables::fill(std::string_view prefix, std::span<const Entry> entries) const {
  for (const Entry& entry : entries) {
    lua_pushvalue(state, -1);
    Call::push(state, prefix);
    lua_pushfstring(state, ".%s", entry.name);
    lua_concat(state, 2);
    push_dispatcher(state, userdata_, entry);
    lua_setfield(state, -2, entry.name);
  }
}

}  // namespace takt::lua
