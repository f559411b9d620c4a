#!/usr/bin/env bash
# Starts a game in a real window, and ends it with a real key.
source "$(dirname "$0")/../support/shell.sh"

"$@" &
game=$!
until_true focus_window_of $game
xdotool key Right space
has_ended $game && fail "it ended before Escape"
escape() { xdotool key Escape; has_ended $game; }
until_true escape
wait $game
