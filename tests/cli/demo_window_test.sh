#!/usr/bin/env bash
# Quits the demo through its pause menu, with real keys.
source "$(dirname "$0")/../support/shell.sh"

XDG_CONFIG_HOME=$scratch "$1" demo >"$scratch/out" &
game=$!
until_true focus_window_of $game
quit() { xdotool key --delay 300 Escape Up Return; has_ended $game; }
until_true quit
wait $game
grep -q "steps: wave" "$scratch/out" || fail "no outcome was printed"
