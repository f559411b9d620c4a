rockspec_format = "3.0"
package = "takt"
version = "0.1.0-1"
-- `luarocks make` builds the checkout that this file is in.
source = { url = "git+file://." }
description = {
  summary = "Time and input for games: fixed steps, timers, loops, keys and a text console",
  license = "MIT",
}
dependencies = { "lua >= 5.1, < 5.5" }
external_dependencies = {
  TOMLPLUSPLUS = { header = "toml++/toml.h" },
  UTF8PROC = { header = "utf8proc.h" },
}
build = {
  type = "cmake",
  variables = {
    TAKT_ROCK_LUA_HEADERS = "$(LUA_INCDIR)",
    TAKT_ROCK_DESTINATION = "$(LIBDIR)",
    -- Not through copy_directories: LuaRocks takes a folder named lua for modules, and the
    -- annotations would then hide the real one.
    TAKT_ROCK_ANNOTATIONS = "$(PREFIX)/annotations",
    TAKT_COMMAND = "OFF",
    TAKT_EXAMPLES = "OFF",
    TAKT_TESTS = "OFF",
    TAKT_BENCH = "OFF",
    TAKT_INSTALL = "OFF",
  },
}
