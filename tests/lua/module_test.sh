#!/usr/bin/env bash
# Loads the module in a plain interpreter: module_test.sh LUA [FOLDER]. With no folder, LuaRocks
# builds it first.
source "$(dirname "$0")/../support/shell.sh"
lua=$1 folder=${2:-}
command -v "$lua" >/dev/null || { echo "SKIPPED: $lua is not installed"; exit 77; }

cd "$scratch"
if [[ -z $folder ]]; then
  command -v luarocks >/dev/null || { echo "SKIPPED: luarocks is not installed"; exit 77; }
  cp -r "$root"/{CMakeLists.txt,cmake,include,src,lua,*.rockspec} .
  CMAKE_BUILD_PARALLEL_LEVEL=2 luarocks --lua-version "${lua#lua}" --tree tree make
  folder=tree/lib/lua/${lua#lua}
fi
LUA_CPATH="$folder/?.so" expect 0 "beat at step 18" "$lua" -e '
  local takt = require("takt")
  Ess.Loop.start("beat", 0.3, function() Ess.Log("beat at step " .. takt.time.steps()) end)
  Ess.TextConsole.open({ onChange = print })
  for _ = 1, 60 do takt.advance(1 / 60) end'
