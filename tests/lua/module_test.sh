#!/usr/bin/env bash
# Loads the module in a plain interpreter, in one of the ways that a user gets it:
#   module_test.sh LUA built FOLDER      from where the build put it
#   module_test.sh LUA installed BUILD   from `cmake --install` to /usr/local
#   module_test.sh LUA rock              from `luarocks make`
source "$(dirname "$0")/../support/shell.sh"
lua=$1 way=$2
command -v "$lua" >/dev/null || { echo "SKIPPED: $lua is not installed"; exit 77; }
unset "${!LUA_@}"

case $way in
  built)
    export LUA_CPATH="$3/?.so;;"
    ;;
  installed)
    # The interpreter's own search paths, under the root that stands in for /.
    DESTDIR=$scratch/root cmake --install "$3" --prefix /usr/local >/dev/null
    under_root() { "$lua" -e "print(package.$1)" | sed -E "s#(^|;)/#\1$scratch/root/#g"; }
    path=$(under_root path) cpath=$(under_root cpath)
    export LUA_PATH=$path LUA_CPATH=$cpath
    ;;
  rock)
    command -v luarocks >/dev/null || { echo "SKIPPED: luarocks is not installed"; exit 77; }
    luarocks=(luarocks --lua-version "${lua#lua}" --tree "$scratch/tree")
    mkdir "$scratch/checkout"
    cd "$scratch/checkout"
    cp -r "$root"/{CMakeLists.txt,cmake,include,src,lua,*.rockspec} .
    CMAKE_BUILD_PARALLEL_LEVEL=2 "${luarocks[@]}" make
    eval "$("${luarocks[@]}" path)"
    expect 0 "---@meta" cat "$("${luarocks[@]}" show --rock-dir takt)"/annotations/{takt,ess}.lua
    ;;
  *) fail "there is no way $way" ;;
esac

mkdir "$scratch/game"
cd "$scratch/game"
expect 0 "beat at step 18" "$lua" -e '
  local takt = require("takt")
  assert(takt.actions.save_overrides("é-ж-語.toml") and io.open("é-ж-語.toml"))
  Ess.Loop.start("beat", 0.3, function() Ess.Log("beat at step " .. takt.time.steps()) end)
  Ess.TextConsole.open({ onChange = print })
  for _ = 1, 60 do takt.advance(1 / 60) end'
