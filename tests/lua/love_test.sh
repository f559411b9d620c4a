#!/usr/bin/env bash
# Plays the LÖVE example in real LÖVE, with real keys, on AZERTY.
source "$(dirname "$0")/../support/shell.sh"
command -v love >/dev/null || { echo "SKIPPED: love is not installed"; exit 77; }

setxkbmap fr
LUA_CPATH="$1/?.so;;" HOME=$scratch ALSOFT_DRIVERS=null love "$root/examples/love" >"$scratch/out" &
game=$!
until_true xdotool search --onlyvisible --name "Catch the stars" windowfocus --sync
xdotool keydown 38 key space # 38 is the key at A's position
until_true grep -q dash "$scratch/out"
xdotool key p Escape keyup 38
until_true has_ended $game
wait $game
expect 0 "left of the middle, paused" cat "$scratch/out"
