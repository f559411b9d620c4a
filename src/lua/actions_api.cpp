// takt.actions, and a table like it for each other player.

#include <algorithm>
#include <takt/bindings/bindings.hpp>

#include "lua/call.hpp"
#include "support/files.hpp"

namespace takt::lua {
namespace {

// Functions find their player in the table that they belong to.
PlayerActions& player_of(Call& c) {
  lua_pushliteral(c.state, "index");
  lua_rawget(c.state, Call::closure_value);
  const auto index = std::clamp<lua_Integer>(lua_tointeger(c.state, -1), 0, max_players - 1);
  lua_pop(c.state, 1);
  return c.ctx.actions.player(static_cast<int>(index));
}

int give_action(Call& c, Action action) {
  return c.give(action ? std::optional(action.id) : std::nullopt);
}

// `action` is what it must fit, if anything.
takt::Binding binding_at(Call& c, int index, Action action) {
  const std::string_view text = c.text(index, "binding");
  takt::Binding binding;
  {
    const ParsedBinding parsed = parse_binding(text);
    binding = parsed.binding.value_or(binding);
    c.binding.text = parsed.binding && action ? c.ctx.actions.misfit(action, binding).value_or("")
                                              : parsed.error;
  }
  if (c.binding.text.empty()) return binding;
  c.reject(index, "binding", lua_pushfstring(c.state, "a binding (%s)", c.binding.text.c_str()));
}

Chord chord_at(Call& c, int index) {
  const takt::Binding binding = binding_at(c, index, {});
  if (binding.size != 1) c.reject(index, "chord", "one key or chord");
  return binding.parts[0];
}

ActionSettings settings_at(Call& c, int index, ActionSettings settings) {
  using Type = SettingField::Type;
  c.expect(index, "settings", LUA_TTABLE);
  const auto fields = setting_fields();
  for (lua_pushnil(c.state); lua_next(c.state, index) != 0; lua_pop(c.state, 1)) {
    const std::string_view key = c.is(-2, LUA_TSTRING) ? text_at(c.state, -2) : "";
    if (std::none_of(fields.begin(), fields.end(),
                     [&](const SettingField& each) { return each.name == key; })) {
      c.reject(index, "settings", lua_pushfstring(c.state, "no field \"%s\"", key.data()));
    }
  }
  for (const SettingField& field : fields) {
    const char* name = field.name.data();
    const int at = c.field(index, name);
    if (!c.has(at)) continue;
    if (field.type == Type::Switch) c.expect(at, name, LUA_TBOOLEAN);
    const double value = field.type == Type::Switch ? c.flag(at)
                         : field.type == Type::Choice
                             ? static_cast<double>(c.choice(at, name, field.choices, 0))
                             : c.amount(at, name);
    field.set(settings, std::clamp(value, field.min, field.max));
  }
  return settings;
}

int give_settings(Call& c) {
  using Type = SettingField::Type;
  const ActionSettings settings = player_of(c).settings(c.action(1));
  lua_newtable(c.state);
  for (const SettingField& field : setting_fields()) {
    const double value = field.get(settings);
    const auto whole = static_cast<std::size_t>(value);
    if (field.type == Type::Number) c.give(value);
    if (field.type == Type::Whole) c.give(whole);
    if (field.type == Type::Switch) c.give(value != 0);
    if (field.type == Type::Choice) c.give(field.choices[whole]);
    lua_setfield(c.state, -2, field.name.data());
  }
  return 1;
}

BindingSlot slot_at(Call& c) {
  c.expect(1, "slot", LUA_TTABLE);
  lua_settop(c.state, 3);
  const auto from_one = [&](const char* name) -> std::size_t {
    const int at = c.field(1, name);
    const std::uint64_t number = c.has(at) ? c.whole(at, name, max_bindings) : 1;
    if (number == 0) c.reject(at, name, "a number from 1");
    return number - 1;
  };
  return {c.action(c.field(1, "action")), from_one("binding"), from_one("part")};
}

int conflicts(Call& c) {
  const BindingSlot slot = slot_at(c);
  const Chord chord = chord_at(c, 2);
  PlayerActions& player = player_of(c);
  auto& found = make_value<std::vector<BindingSlot>>(c.state);
  found = player.conflicts(slot, chord);
  push_list(c.state, found, [&](const BindingSlot& each) {
    lua_createtable(c.state, 0, 3);
    set_field(c.state, "action", each.action.id);
    set_field(c.state, "binding", each.binding + 1);
    set_field(c.state, "part", each.part + 1);
    set_field(c.state, "player", each.player);
  });
  return give_back(found, 1);
}

int rebind(Call& c) {
  constexpr std::array<std::string_view, 3> rules{"swap", "keep", "refuse"};
  const BindingSlot slot = slot_at(c);
  const Chord chord = chord_at(c, 2);
  const auto rule = static_cast<OnConflict>(c.choice(3, "on_conflict", rules, 0));
  return c.give(player_of(c).rebind(slot, chord, rule));
}

// (action, binding...). All are checked before any is bound.
template <bool Overrides>
int set_bindings(Call& c) {
  const Action action = c.action(1);
  std::array<takt::Binding, max_bindings> given;
  const auto count = static_cast<std::size_t>(std::max(lua_gettop(c.state) - 1, Overrides ? 0 : 1));
  if (count > max_bindings) c.fail("an action has at most 64 bindings");
  for (std::size_t i = 0; i < count; ++i) given[i] = binding_at(c, static_cast<int>(i) + 2, action);
  PlayerActions& player = player_of(c);
  const auto all = std::span(given).first(count);
  if (Overrides) return player.override_bindings(action, all), 0;
  if (!player.bind(action, all)) c.fail("an action has at most 64 bindings");
  return 0;
}

int list_bindings(Call& c) {
  std::array<takt::Binding, max_bindings> copy;
  const auto all = player_of(c).bindings(c.action(1));
  const auto end = std::copy(all.begin(), all.end(), copy.begin());
  return push_list(c.state, std::span(copy.begin(), end), [&](const takt::Binding& binding) {
    c.binding.text = to_string(binding);
    static_cast<void>(c.give_text());
  });
}

int assign(Call& c) {
  c.expect(1, "devices", LUA_TTABLE);
  Devices devices{.keyboard = c.flag(c.field(1, "keyboard"))};
  if (const int at = c.field(1, "pad"); c.has(at)) devices.pad = c.pad(at);
  if (const int at = c.field(1, "joystick"); c.has(at)) devices.joystick = c.joystick(at);
  return player_of(c).assign(devices), 0;
}

int give_devices(Call& c) {
  const std::optional<Devices> devices = player_of(c).devices();
  if (!devices) return c.give(std::optional<bool>());
  lua_newtable(c.state);
  set_field(c.state, "keyboard", devices->keyboard);
  set_field(c.state, "pad", devices->pad);
  set_field(c.state, "joystick", devices->joystick);
  return 1;
}

float float_at(Call& c, int index, const char* name) {
  return static_cast<float>(std::clamp(c.number(index, name), -1e30, 1e30));
}

int set_pointer_view(Call& c) {
  player_of(c).set_pointer_view({{float_at(c, 1, "origin_x"), float_at(c, 2, "origin_y")},
                                 {float_at(c, 3, "scale_x"), float_at(c, 4, "scale_y")}});
  return 0;
}

int rumble(Call& c) {
  lua_settop(c.state, 1);
  const auto amount = [&](const char* name, double fallback) {
    return c.amount_or(c.field(1, name), name, fallback);
  };
  const auto motor = [&](const char* name, float fallback) {
    return static_cast<float>(std::min(amount(name, fallback), 1.0));
  };
  const Rumble usual;
  player_of(c).rumble({motor("low", usual.low), motor("high", usual.high),
                       amount("length", usual.length.seconds), amount("fade_out", 0)});
  return 0;
}

int inject(Call& c) {
  const Action action = c.action(1);
  const Vec2 value{c.is(2, LUA_TBOOLEAN) ? static_cast<float>(c.flag(2)) : float_at(c, 2, "x"),
                   c.has(3) ? float_at(c, 3, "y") : 0};
  return player_of(c).inject(action, value), 0;
}

template <auto Use>
int use_file(Call& c) {
  if (c.binding.guard) c.fail("scripts have no files");
  const std::string_view path = c.text(1, "path");
  const int player = player_of(c).index();
  c.binding.text = Use(c.ctx.actions, detail::path_of(path), player).value_or("");
  return c.binding.text.empty() ? c.give(true)
                                : c.give(std::optional<bool>(), std::string_view(c.binding.text));
}

// A method that takes an action, a context's name, or nothing.
template <auto Method>
int player_method(Call& c) {
  PlayerActions& player = player_of(c);
  const auto invoke = [&] {
    if constexpr (std::is_invocable_v<decltype(Method), PlayerActions&, Action>) {
      return (player.*Method)(c.action(1));
    } else if constexpr (std::is_invocable_v<decltype(Method), PlayerActions&, std::string_view>) {
      const std::string_view context = c.name(1, "context");
      if (!c.ctx.actions.has_context(context)) c.reject(1, "context", "the name of a context");
      return (player.*Method)(context);
    } else {
      return (player.*Method)();
    }
  };
  return c.give_result_of(invoke);
}

constexpr Entry player_entries[] = {
    {"pressed", player_method<&PlayerActions::pressed>},
    {"held", player_method<&PlayerActions::held>},
    {"released", player_method<&PlayerActions::released>},
    {"cancelled", player_method<&PlayerActions::cancelled>},
    {"press_count", player_method<&PlayerActions::press_count>},
    {"value", player_method<&PlayerActions::value>},
    {"vector", player_method<&PlayerActions::vector>},
    {"held_for", player_method<&PlayerActions::held_for>},
    {"progress", player_method<&PlayerActions::progress>},
    {"buffered", player_method<&PlayerActions::buffered>},
    {"consume", player_method<&PlayerActions::consume>},
    {"unbind", player_method<&PlayerActions::unbind>},
    {"listen", player_method<&PlayerActions::listen>},
    {"cancel_listening", player_method<&PlayerActions::cancel_listening>},
    {"is_listening", player_method<&PlayerActions::is_listening>},
    {"timing_scale", player_method<&PlayerActions::timing_scale>},
    {"reset", player_method<&PlayerActions::reset>},
    {"reset_all", player_method<&PlayerActions::reset_all>},
    {"push", player_method<&PlayerActions::push>},
    {"pop", player_method<&PlayerActions::pop>},
    {"is_active", player_method<&PlayerActions::is_active>},
    {"has_lost_pad", player_method<&PlayerActions::has_lost_pad>},
    {"last_device", player_method<&PlayerActions::last_device>},
    {"bind", set_bindings<false>},
    {"override_bindings", set_bindings<true>},
    {"bindings", list_bindings},
    {"conflicts", conflicts},
    {"rebind", rebind},
    {"settings", give_settings},
    {"assign", assign},
    {"devices", give_devices},
    {"inject", inject},
    {"rumble", rumble},
    {"stop_rumble", player_method<&PlayerActions::stop_rumble>},
    {"pad", player_method<&PlayerActions::pad>},
    {"default_timing_scale", player_method<&PlayerActions::default_timing_scale>},
    {"set_default_timing_scale",
     [](Call& c) { return player_of(c).set_default_timing_scale(c.amount(1, "scale")), 0; }},
    {"load_defaults", use_file<bindings::load_defaults>},
    {"load_overrides", use_file<bindings::load_overrides>},
    {"save_overrides", use_file<bindings::save_overrides>},
    {"set_timing_scale",
     [](Call& c) { return player_of(c).set_timing_scale(c.amount(1, "scale")), 0; }},
    {"set_pointer_view", set_pointer_view},
    {"set_mirrored", [](Call& c) { return player_of(c).set_mirrored(c.flag(1)), 0; }},
    {"override_settings",
     [](Call& c) {
       const Action action = c.action(1);
       const ActionSettings settings = settings_at(c, 2, player_of(c).settings(action));
       return player_of(c).override_settings(action, settings), 0;
     }},
    {"explain",
     [](Call& c) {
       const Action action = c.action(1);
       c.binding.text = player_of(c).explain(action).text;
       return c.give_text();
     }},
    {"prompt",
     [](Call& c) {
       const Action action = c.action(1);
       c.binding.text = player_of(c).prompt(action);
       return c.give_text();
     }},
    {"heard", [](Call& c) {
       const std::optional<Chord> chord = player_of(c).heard();
       if (!chord) return c.give(std::optional<bool>());
       c.binding.text = to_string(*chord);
       return c.give_text();
     }}};

template <Action (Actions::*Define)(std::string_view)>
int define_action(Call& c) {
  Actions& actions = c.ctx.actions;
  const std::string_view name = c.name(1, "name");
  const Action known = actions.find(name);
  const ActionSettings settings =
      c.has(2) ? settings_at(c, 2, {}) : actions.default_settings(known);
  const Action action = (actions.*Define)(name);
  if (!action) c.reject(1, "name", "a valid name that no other kind of action has");
  return give_action(c, actions.configure(action, settings));
}

int configure_context(Call& c) {
  constexpr std::array<std::string_view, 3> modes{"nothing", "bound", "everything"};
  const std::string_view context = c.name(1, "context");
  const int at = c.field(2, "priority");
  const int priority =
      c.has(at) ? static_cast<int>(std::clamp(c.number(at, "priority"), -1e9, 1e9)) : 0;
  const auto consume = static_cast<Consume>(c.choice(c.field(2, "consume"), "consume", modes, 1));
  return c.ctx.actions.configure_context(context, {priority, consume, c.flag(c.field(2, "ui"))}), 0;
}

int player_table(Call& c) {
  const auto index = static_cast<int>(c.whole(1, "index", max_players - 1));
  lua_rawgeti(c.state, LUA_REGISTRYINDEX, c.binding.api);
  lua_getfield(c.state, -1, "players");
  lua_rawgeti(c.state, -1, index);
  return 1;
}

constexpr Entry action_entries[] = {
    {"button", define_action<&Actions::button>},
    {"axis", define_action<&Actions::axis>},
    {"stick", define_action<&Actions::stick>},
    {"configure_context", configure_context},
    {"player", player_table},
    {"pointer", [](Call& c) { return give_action(c, c.ctx.actions.pointer(c.name(1, "name"))); }},
    {"sequence",
     [](Call& c) {
       const std::string_view name = c.name(1, "name");
       const Action action = c.ctx.actions.sequence(name, c.name(2, "steps"));
       if (!action) c.reject(2, "steps", "buttons, or sticks with directions, between commas");
       return give_action(c, action);
     }},
    {"configure",
     [](Call& c) {
       const Action action = c.action(1);
       return c.ctx.actions.configure(action,
                                      settings_at(c, 2, c.ctx.actions.default_settings(action))),
              0;
     }},
    {"find", [](Call& c) { return give_action(c, c.ctx.actions.find(c.name(1, "name"))); }},
    {"name", [](Call& c) { return c.give(c.ctx.actions.name(c.action(1))); }},
    {"context", [](Call& c) { return c.give(c.ctx.actions.context(c.action(1))); }},
    {"join_on_press", [](Call& c) { return c.give(c.ctx.actions.join_on_press()); }},
    {"all", [](Call& c) {
       auto& all = make_value<std::vector<Action>>(c.state);
       all = c.ctx.actions.all();
       return give_back(all, push_list(c.state, all, [&](Action action) { c.give(action.id); }));
     }}};

}  // namespace

void add_actions(const Tables& tables) {
  lua_State* state = tables.state;
  tables.add("takt.actions", action_entries);
  tables.push("players");
  for (int index = 0; index < max_players; ++index) {
    index == 0 ? tables.push("takt.actions") : lua_newtable(state);
    tables.fill("takt.actions", player_entries);
    set_field(state, "index", index);
    lua_rawseti(state, -2, index);
  }
  lua_pop(state, 1);
}

}  // namespace takt::lua
