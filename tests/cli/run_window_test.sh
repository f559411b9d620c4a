#!/usr/bin/env bash
# Types into the console of a real window, on a German keyboard.
source "$(dirname "$0")/../support/shell.sh"

setxkbmap de
echo 'Ess.TextConsole.open({ onSubmit = function(text) Ess.Log("[" .. text .. "]") end })
  Ess.Log("open")' >"$scratch/open.lua"
"$1" run "$root/tests/cli/unsteady.lua" --on-key "Y=$scratch/open.lua" --record "$scratch/run" \
  >"$scratch/out" &
until_true focus_window_of $!
# By X11's key numbers: y opens it; then z, ö, y, Backspace, Home and q.
xdotool key 52
until_true grep -q open "$scratch/out"
xdotool key 29 47 52 BackSpace Home 24 Return Up 29 Return
until_true grep -qF "[qzöz]" "$scratch/out"
kill -9 $!
expect 0 $'[qzö]\n[qzöz]' grep -F [ "$scratch/out"

# All that it printed in real time comes again, up to the kill.
expect 0 "with every hash equal; the recording is cut off" "$1" replay "$scratch/run" --headless
"$1" replay "$scratch/run" --headless >"$scratch/again"
until_submit() { sed '/qzöz/q' "$1"; }
cmp <(until_submit "$scratch/out") <(until_submit "$scratch/again")
