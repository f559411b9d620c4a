#!/usr/bin/env bash
# Three processes play the demo over loopback with real keys. One is killed, and comes back. Then
# their recordings must replay.
source "$(dirname "$0")/../support/shell.sh"
cd "$scratch"
export XDG_CONFIG_HOME=$scratch
demo=("$1" demo --fps 30 --lag 20 --jitter 10 --loss 5)

"${demo[@]}" --host 127.0.0.1:0 --players 3 --record host.takt >host 2>&1 &
host=$!
until_true grep -qs "to join" host
read -ra invitation < <(sed -n 's/^to join: takt demo //p' host)
expect 1 "the key is not the host's" "$1" demo --headless "${invitation[@]:0:2}" --key guess

"${demo[@]}" "${invitation[@]}" --name Ada --window 0 >second 2>&1 &
second=$!
"${demo[@]}" "${invitation[@]}" --name Bo >third 2>&1 &
third=$!
last_says() { [[ $(tail -1 "$1") == $2 ]]; }
play() {
  until_true focus_window_of "$1"
  xdotool keydown "$2" key --delay 100 space space keyup "$2"
}
for out in host second third; do until_true last_says $out "playing; players: 1 2 3"; done
play $host Left && play $second Up && play $third Down

kill -9 $third
until_true last_says second "playing; players: 1 ?"
"${demo[@]}" "${invitation[@]}" --name Bo --record third.takt >third 2>&1 &
third=$!
for out in host second third; do until_true last_says $out "playing; players: 1 2 3"; done
play $third Right

until_true focus_window_of $host
quit() { xdotool key --delay 300 Escape Up Return; has_ended $host; }
until_true quit
wait $host
for out in second third; do until_true grep -q "the host has ended the game" $out; done
if grep desync host second third; then fail "the machines disagree"; fi
wait $second $third || true
for recording in host.takt third.takt; do expect 0 "steps: wave" "$1" replay $recording --headless; done
