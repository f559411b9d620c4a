#!/usr/bin/env bash
# Plays the demo with real keys, pauses and fast-forward, quits through its menu, and replays that.
source "$(dirname "$0")/../support/shell.sh"

XDG_CONFIG_HOME=$scratch "$1" demo --record "$scratch/played" >"$scratch/out" &
game=$!
until_true focus_window_of $game
xdotool keydown f keydown Left key --delay 300 space Escape keyup Left key Escape space keyup f
quit() { xdotool key --delay 300 Escape Up Return; has_ended $game; }
until_true quit
wait $game
expect 0 "$(grep "steps: wave" "$scratch/out" || echo "no outcome")" "$1" replay "$scratch/played" --headless
