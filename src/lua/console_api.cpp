// takt.console and Ess.TextConsole, which are one console in two spellings.

#include <algorithm>

#include "lua/call.hpp"

namespace takt::lua {
namespace {

constexpr std::size_t max_completions = 1000;

// The script's callbacks, as a list in one table.
enum Hook : int { OnSubmit = 1, OnCancel, OnChange, Complete };

void call_hook(lua_State* state, Hook hook, std::optional<std::string_view> text) {
  lua_rawgeti(state, -1, hook);
  if (lua_isnil(state, -1)) return;
  if (text) Call::push(state, *text);
  lua_call(state, text ? 1 : 0, 1);
}

std::vector<std::string> complete_in_lua(const Function& hooks, bool is_ess,
                                         std::string_view start) {
  std::vector<std::string> choices;
  hooks.use_and_report(is_ess, [&](lua_State* state) {
    call_hook(state, Complete, start);
    const std::size_t count = lua_istable(state, -1) ? length_of(state, -1) : 0;
    for (std::size_t i = 1; i <= std::min(count, max_completions); ++i) {
      lua_rawgeti(state, -1, static_cast<int>(i));
      if (!lua_isstring(state, -1)) luaL_error(state, "completions must be strings");
      const std::string_view choice = text_at(state, -1);
      choices.emplace_back(choice.substr(0, TextConsole::max_length));
      lua_pop(state, 1);
    }
  });
  return choices;
}

ConsoleOptions options_with_hooks(Binding& binding, int reference, bool is_ess) {
  const auto hooks = std::make_shared<Function>(binding, reference);
  const auto calling = [=](Hook hook) {
    return [=](std::optional<std::string_view> text = std::nullopt) {
      hooks->use_and_report(is_ess, [&](lua_State* state) { call_hook(state, hook, text); });
    };
  };
  return {
      .on_submit = calling(OnSubmit),
      .on_cancel = calling(OnCancel),
      .on_change = calling(OnChange),
      .complete = [=](std::string_view start) { return complete_in_lua(*hooks, is_ess, start); }};
}

template <bool IsEss>
int open_console(Call& c) {
  const auto text_or = [&](const char* name, std::string_view fallback) {
    const int index = c.field(1, name);
    return c.has(index) ? c.text(index, name) : fallback;
  };
  const std::string_view prompt = text_or("prompt", "> ");
  const std::string_view text = text_or("text", "");
  const int max_index = c.field(1, "max");
  const double max = std::min(c.amount_or(max_index, "max", 200), 1e9);
  const int lock_index = c.field(1, IsEss ? "lockPlayer" : "lock_player");
  const bool locks = !c.has(lock_index) || c.flag(lock_index);

  lua_newtable(c.state);
  int hook = OnSubmit;
  for (const char* name : {IsEss ? "onSubmit" : "on_submit", IsEss ? "onCancel" : "on_cancel",
                           IsEss ? "onChange" : "on_change", "complete"}) {
    const int index = c.field(1, name);
    if (c.has(index)) c.expect(index, name, LUA_TFUNCTION);
    lua_rawseti(c.state, -2, hook++);
  }
  const int hooks = c.binding.make_reference(c.state);

  ConsoleOptions options = options_with_hooks(c.binding, hooks, IsEss);
  options.prompt = prompt;
  options.text = text;
  options.max = static_cast<std::size_t>(max);
  options.lock_player = locks;
  c.binding.polled.clear();
  c.binding.console_owner = c.binding.script;
  c.binding.console->open(std::move(options));
  return 0;
}

template <auto Getter>
int read_console(Call& c) {
  return c.give((*c.binding.console.*Getter)());
}

int close_console(Call& c) { return c.binding.console->close(), 0; }

constexpr Entry console_entries[] = {
    {"open", open_console<false>},
    {"close", close_console},
    {"is_open", read_console<&TextConsole::is_open>},
    {"prompt", read_console<&TextConsole::prompt>},
    {"text", read_console<&TextConsole::text>},
    {"cursor", read_console<&TextConsole::cursor>},
    {"cursor_visible", read_console<&TextConsole::cursor_visible>},
    {"composition", read_console<&TextConsole::composition>},
    {"paste", [](Call& c) { return c.binding.console->paste(c.text(1, "text")), 0; }},
    {"completions", [](Call& c) {
       return push_list(c.state, c.binding.console->completions(),
                        [&](const std::string& choice) { Call::push(c.state, choice); });
     }}};

constexpr Entry ess_console_entries[] = {{"open", open_console<true>},
                                         {"close", close_console},
                                         {"isOpen", read_console<&TextConsole::is_open>}};

}  // namespace

void add_console(const Tables& tables) {
  tables.binding.console = std::make_unique<TextConsole>(*tables.binding.context.get());
  tables.add("takt.console", console_entries);
  tables.add("Ess.TextConsole", ess_console_entries);
}

}  // namespace takt::lua
