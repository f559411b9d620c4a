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
    TAKT_COMMAND = "OFF",
    TAKT_EXAMPLES = "OFF",
    TAKT_TESTS = "OFF",
    TAKT_BENCH = "OFF",
    TAKT_INSTALL = "OFF",
  },
  copy_directories = { "lua" },
}
