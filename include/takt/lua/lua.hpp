#pragma once

// takt in a host's own Lua 5.1, LuaJIT or Lua 5.4. Link `takt::lua`. None of these functions
// raises a Lua error, and the state and the context may end in either order.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "takt/console/text_console.hpp"
#include "takt/context.hpp"

struct lua_State;

namespace takt::lua {

struct Options {
  /// Where `Ess.Log` writes. The default is stdout.
  LogCallback print = nullptr;
  /// Hears of each failure of a script's tick or callback, after it has been logged.
  LogCallback on_error = nullptr;
  /// Scripts are mods, and what they make belongs to `ctx.mods()`. Set this for scripts that are
  /// the game's own rules: their timers, loops and effects are then saved and restored with it.
  bool is_game = false;
};

struct Limits {
  /// Wall time that scripts may use in one frame, or in one `run`.
  Duration time = 3;
  /// Lua's memory, garbage included.
  std::size_t bytes = std::size_t{256} << 20;
  /// Timers, loops and local clocks in the context; and as many tasks.
  std::size_t timers = 1'000'000;
};

/// Nothing, or what went wrong and where.
using Error = std::optional<std::string>;

/// Makes `require "takt"` give `ctx`, and sets the global `Ess`. The standard libraries are open
/// already. Closing the state releases all that its scripts own.
[[nodiscard]] Error open(lua_State* state, Context& ctx, Options options = {});

/// Runs Lua source, never bytecode, as the script `name`. The script owns the loops, timers, tasks,
/// local clocks, effects, blocks, console and hijack that it and its callbacks make.
[[nodiscard]] Error run(lua_State* state, std::string_view name, std::string_view source);
/// The same, after releasing what `name` owns. If `source` does not compile, nothing is released.
[[nodiscard]] Error reload(lua_State* state, std::string_view name, std::string_view source);
/// Only compiles it.
[[nodiscard]] Error check(lua_State* state, std::string_view name, std::string_view source);
void release(lua_State* state, std::string_view name);

/// Makes the state fit for other people's scripts. It takes away files, processes, native
/// libraries, bytecode, `debug`, finalizers and the driving of frames, and stops all scripts for
/// good at one of the limits. Time within one call of a C function, such as a pattern match,
/// cannot be cut short.
[[nodiscard]] Error guard(lua_State* state, Limits limits = {});
/// Why the guard stopped the scripts, if it did.
[[nodiscard]] Error stopped(lua_State* state);

/// The scripts' console, for the host to draw. Null if takt is not open in this state.
[[nodiscard]] TextConsole* console(lua_State* state);

}  // namespace takt::lua
