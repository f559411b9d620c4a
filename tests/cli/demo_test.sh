#!/usr/bin/env bash
source "$(dirname "$0")/../support/shell.sh"
takt=$1

for fps in 30 59.94 60 144 1000; do
  expect 0 "still alive after 1200 steps: wave 3, score 230, kills 10" \
    "$takt" demo --headless --seconds 20 --fps $fps --input "$root/examples/demo.input"
done
expect 0 "game over" "$takt" demo --headless

printf '\xef\xbb\xbf0.5 TAP esc\r\n\r\n1.5 tap Return\r\n2 down F\r\n2.5 up F\r\n' >"$scratch/keys"
expect 0 "after 210 steps" "$takt" demo --headless --seconds 3 --input "$scratch/keys"
printf '1 tap Escape\n2 tap Up\n3 tap Enter\n' >"$scratch/quit"
expect 0 "after 60 steps" "$takt" demo --headless --seconds 1e8 --input "$scratch/quit"

# Recording, and the recording's events as an input file.
play=(demo --headless --seconds 20)
expect 0 "score 230" "$takt" "${play[@]}" --input "$root/examples/demo.input" --record "$scratch/a"
expect 2 "File exists" "$takt" "${play[@]}" --record "$scratch/a"
expect 0 $'score 230, kills 10, health 3, time 0:17.6\n1200 of 1200 steps' "$takt" replay "$scratch/a" --headless
"$takt" inspect "$scratch/a" >"$scratch/events"
expect 0 "score 230" "$takt" "${play[@]}" --input "$scratch/events" --record "$scratch/b" --fps 144
expect 0 "the same" "$takt" diff "$scratch/a" "$scratch/b"
echo "5 tap X" >>"$scratch/events"
expect 0 "score 230" "$takt" "${play[@]}" --input "$scratch/events" --record "$scratch/c"
expect 1 "in step 300, in the input" "$takt" diff "$scratch/a" "$scratch/c"
head -c 3000 "$scratch/a" >"$scratch/cut"
expect 0 "cut off" "$takt" replay "$scratch/cut" --headless
expect 2 "not a recording" "$takt" replay "$scratch/events" --headless

printf '0.1 tap Escape\n0.2 down X\n0.3 tap Escape\n0.5 up X\n' >"$scratch/pausing"
expect 0 "steps" "$takt" demo --headless --seconds 1 --input "$scratch/pausing" --record "$scratch/p"
expect 0 $'# while paused:\n0.1083 down X' "$takt" inspect "$scratch/p"

# Quick save and quick load, which a recording goes on through.
printf '1 tap F9\n2 tap F5\n4 tap F9\n' >"$scratch/quick"
quick=(demo --headless --seconds 5 --input "$scratch/quick")
expect 0 "after 180 steps" "$takt" "${quick[@]}" --save "$scratch/one.saved" --record "$scratch/q"
expect 0 "300 of 300 steps replayed, with every hash equal" "$takt" replay "$scratch/q" --headless
expect 0 "give --save FILE" "$takt" "${quick[@]}"
expect 0 '"place": {' "$takt" inspect "$scratch/one.saved"
expect 0 '"format": 1' "$takt" inspect "$root/tests/state/version_1.saved"
expect 0 '"either": {"kind": 1, "value": "' "$takt" inspect "$root/tests/state/version_2_types.saved"
expect 0 "the same" "$takt" diff "$scratch/one.saved" "$scratch/one.saved"
printf '0.1 down D\n2 tap F5\n' >"$scratch/quick"
expect 0 "steps" "$takt" "${quick[@]}" --save "$scratch/two.saved"
expect 1 "arena.players[0].place.current.x: 460, 907" "$takt" diff "$scratch/one.saved" "$scratch/two.saved"
head -c 500 "$scratch/one.saved" >"$scratch/cut.saved"
expect 2 "cut.saved: it is damaged or cut off" "$takt" inspect "$scratch/cut.saved"
expect 2 "not a saved game" "$takt" diff "$scratch/one.saved" "$scratch/q"

# Touch, a gyro and a joystick, and their events as an input file again.
printf '%s\n' "0.5 finger 1 down 100 400" "0.6 finger 1 move 160 400" "1 Finger 2 DOWN 800 480" \
  "1.1 finger 2 up" "1.2 gyro Pad 1.5 -2" "1.3 tap Joystick 2 Hat 1 Up" "1.5 finger 1 up" \
  "1.6 axis Joystick Axis 3 -0.5" >"$scratch/touch"
brief=(demo --headless --seconds 2)
expect 0 "steps" "$takt" "${brief[@]}" --input "$scratch/touch" --record "$scratch/t1"
"$takt" inspect "$scratch/t1" >"$scratch/touched"
for line in "gyro Pad" "Joystick 2 Hat 1 Up" "Left X" "South"; do
  expect 0 "$line" cat "$scratch/touched"
done
expect 0 "steps" "$takt" "${brief[@]}" --input "$scratch/touched" --record "$scratch/t2"
expect 0 "" diff <(grep -v '^#' "$scratch/touched") <("$takt" inspect "$scratch/t2" | grep -v '^#')

# With a pad: the same game, then the rebinding screen.
sed -E 's/ (Up|Down|Left|Right)$/ Pad \1/; s/Space$/Pad South/' "$root/examples/demo.input" >"$scratch/pad"
expect 0 "score 230" "$takt" demo --headless --seconds 20 --input "$scratch/pad"
number=0
for button in Start Down South Down Down Down Down South West; do
  echo "$((++number)) tap Pad $button"
done >"$scratch/rebind"
expect 0 "steps" "$takt" demo --headless --input "$scratch/rebind" --bindings "$scratch/own.toml"
expect 0 'dash = ["Space", "Pad West"]' "$takt" check "$scratch/own.toml"
awk '/^```/ { inside = /toml/; next } inside' "$root/docs/actions.md" >"$scratch/manual.toml"
expect 0 'save = ["Control+S"]' "$takt" check "$scratch/manual.toml"
printf '[gameplay]\ndash = "Spcae"\n' >"$scratch/own.toml"
expect 2 'own.toml:2: "Spcae" is not an input; the nearest is "Space"' "$takt" check "$scratch/own.toml"
expect 2 "own.toml:2" "$takt" demo --headless --bindings "$scratch/own.toml"

# A recording of the first release plays to the same end, and says that it cannot be checked.
old=$root/tests/cli/version_1.takt
expect 0 "wave 3, score 230, kills 10" "$takt" replay "$old" --headless
expect 0 "3600 steps replayed, but not checked" "$takt" replay "$old" --headless --record "$scratch/new"
expect 0 "3600 steps replayed, with every hash equal" "$takt" replay "$scratch/new" --headless
expect 0 "were not compared" "$takt" diff "$old" "$scratch/new"

printf '\n1 tap Spcae\n' >"$scratch/typo"
expect 2 'typo:2: "Spcae" is not a key' "$takt" demo --headless --input "$scratch/typo"
printf '\xff\xfe1\0' >"$scratch/wide"
expect 2 "UTF-16" "$takt" demo --headless --input "$scratch/wide"
expect 2 "absent: No such file" "$takt" demo --headless --input "$scratch/absent"
expect 2 "Is a directory" "$takt" demo --headless --input "$scratch"
expect 2 "nan is not a number" "$takt" demo --headless --seconds nan
expect 2 "--fps" "$takt" demo --headless --fps 0
expect 2 "--headless" env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR ASAN_OPTIONS=detect_leaks=0 \
  "$takt" demo --seconds 1
expect 2 "subcommand" "$takt"

# A file at the limit of size, and just past it.
head -c $((64 << 20)) /dev/zero | tr '\0' '\n' >"$scratch/large.input"
expect 0 "after 60 steps" "$takt" demo --headless --seconds 1 --input "$scratch/large.input"
echo >>"$scratch/large.input"
expect 2 "larger than 64 MB" "$takt" demo --headless --input "$scratch/large.input"
