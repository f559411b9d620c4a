#!/usr/bin/env bash
source "$(dirname "$0")/../support/shell.sh"
takt=$1
cd "$scratch"

# script STATUS TEXT SOURCE [OPTIONS...]
script() {
  printf '%s\n' "$3" >mod.lua
  expect "$1" "$2" "$takt" run mod.lua --headless "${@:4}"
}

script 0 "1:00:00" 'local s = Ess.Time.stamp()
  Ess.Easy.Triggers.after(3600, function() Ess.Log(Ess.Time.format(Ess.Time.elapsed(s))) end)'
script 0 "Lua 5.1" 'Ess.TextConsole.open() Ess.Loop.start("a", 1, print) require("takt").time.pause()
  print(_VERSION)'
script 0 'a\x1b[2Jb' 'Ess.Log("a\27[2Jb")'
script 1 "mod.lua:2: unexpected symbol" $'\nx = = 1'
script 1 $'mod.lua:1: oops\nran on' 'Ess.Loop.start("a", 1, function() error("oops") end)
  Ess.Easy.Triggers.after(2, function() Ess.Log("ran on") end)'
script 1 "attempt to index global 'io'" 'io.open("mod.lua")'
script 1 "memory grew past 256 MB" 'local s = "x" while true do s = s .. s end'
script 1 "mod.lua:1: the script was stopped" 'while true do pcall(function() while true do end end) end'
script 1 "the script was stopped" '("a"):rep(200):find(("a*"):rep(20) .. "b")'
expect 2 "absent.lua: No such file" "$takt" run absent.lua --headless
expect 2 "as in F5=menu.lua" "$takt" run --on-key Fünf=mod.lua --headless

printf '1 tap Grave\n1.5 text in 2 héllo\n1.6 tap Enter\n' >keys
expect 0 $'> in 2 héllo\nhéllo' "$takt" run "$root/examples/lua/console.lua" --headless --input keys --seconds 4

script 0 $'pressed\npressed' 'local tasks = require("takt").tasks
  tasks.start(function() while true do tasks.wait_press("F5") print("pressed") end end)' \
  --input <(printf '1 tap F5\n2 tap F5')

printf '1 tap F5\n2 tap F5\n2 tap F5\n' >keys
echo 'runs = runs + 1 Ess.Loop.start("menu", 5, function() Ess.Log("runs " .. runs) end)' >menu.lua
script 0 "runs 3" 'runs = 0' --on-key F5=menu.lua --input keys

# Recording and replay.
mkdir -p mods/moved
cp "$root/tests/cli/unsteady.lua" mods/
"$takt" run mods/unsteady.lua --headless --seconds 3 --fps 47 --input keys --record mods/run.takt >live
expect 0 "180 of 180 steps replayed, with every hash equal" env -C / "$takt" replay "$scratch/mods/run.takt" --headless
"$takt" replay mods/run.takt --headless 2>/dev/null | cmp - live
mv mods/{run.takt,unsteady.lua} mods/moved
sed -i 's/$/\r/' mods/moved/unsteady.lua
expect 0 "every hash equal" "$takt" replay mods/moved/run.takt --headless
sed -i 's/random(100)/random(99)/' mods/moved/unsteady.lua
expect 1 "unsteady.lua has changed since it was recorded" "$takt" replay mods/moved/run.takt --headless
expect 1 "in the part output" "$takt" replay mods/moved/run.takt --headless
rm mods/moved/unsteady.lua
expect 2 "its script mods/unsteady.lua is not there" "$takt" replay mods/moved/run.takt --headless

mkdir ж語
echo 'print("ran")' >ж語/é.lua
expect 0 "ran" "$takt" run ж語/é.lua --headless --seconds 1 --record ж語/🎮.takt
expect 0 "from_here: é.lua" "$takt" inspect ж語/🎮.takt
expect 0 "every hash equal" "$takt" replay ж語/🎮.takt --headless
expect 2 "File does not exist: ж語/absent" "$takt" inspect ж語/absent
expect 2 "is actually a directory: ж語" "$takt" inspect ж語

# The manual's examples.
awk '/^```lua/ { file = "manual" ++count ".lua"; next } /^```/ { file = "" } file { print >file }' \
  "$root"/docs/*.md
for example in manual*.lua; do expect 0 "" "$takt" run "$example" --headless --seconds 5 --input keys; done

# Saving a script while it runs.
echo 'Ess.Loop.start("old", 1, function() return true end) Ess.Log("started")' >mod.lua
"$takt" run mod.lua --headless >out 2>&1 &
until_true grep -q started out
echo 'x = = 1' >mod.lua
until_true grep -q "the old script runs on" out
has_ended $! && fail "a syntax error ended the old script"
echo 'Ess.Log("loops: " .. #Ess.Loop.list())' >mod.lua
wait $!
expect 0 "loops: 0" cat out
