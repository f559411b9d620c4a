#!/usr/bin/env bash
# Plays the LÖVE example in real LÖVE, with real keys, on AZERTY.
source "$(dirname "$0")/../support/shell.sh"
command -v love >/dev/null || { echo "SKIPPED: love is not installed"; exit 77; }

setxkbmap fr
LUA_CPATH="$1/?.so" HOME=$scratch ALSOFT_DRIVERS=null love "$root/examples/love" >"$scratch/out" &
game=$!
until_true xdotool search --onlyvisible --name "Catch the stars" windowfocus --sync
# 38 is the key at A's position. The second dash comes while paused.
xdotool keydown 38 key --delay 100 space p space p keyup 38 key --delay 100 Escape
until_true has_ended $game
wait $game
expect 0 "dashes 1, left of the middle" cat "$scratch/out"
