#!/usr/bin/env bash
# glfw_wayland_test.sh PROGRAM LIBRARY_DIR: GLFW's build for Wayland, under Weston.
source "$(dirname "$0")/../support/shell.sh"
if ! command -v weston >/dev/null || [[ ! -e $2/libglfw.so.3 ]]; then
  echo "SKIPPED: weston or GLFW's build for Wayland is not installed"
  exit 77
fi
export XDG_RUNTIME_DIR=$scratch XDG_CONFIG_HOME=$scratch
printf '[keyboard]\nkeymap_layout=fr\n' >"$scratch/weston.ini"
setxkbmap fr
start() {
  weston --socket="$1" --backend="$1-backend.so" --shell=kiosk-shell.so "${@:2}" 2>"$scratch/$1.log" &
  until_true test -S "$scratch/$1"
  game=(env WAYLAND_DISPLAY="$1" LD_LIBRARY_PATH="$library" "$program")
}
program=$1 library=$2

start headless
expect 0 "Wayland" "${game[@]}"

start x11 --use-pixman
"${game[@]}" with-keyboard >"$scratch/out" &
playing=$!
until_true xdotool search --class weston windowfocus --sync
press() { xdotool key space; has_ended $playing; }
until_true press
wait $playing
expect 0 "the key at W is Z" cat "$scratch/out"
