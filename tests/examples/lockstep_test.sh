#!/usr/bin/env bash
# Two processes on loopback, with lag, jitter, loss and different frame rates. One is in lockstep,
# and the other rolls back.
source "$(dirname "$0")/../support/shell.sh"
cd "$scratch"

# keys SEED: an hour of wandering, dashing and playing again.
keys() {
  awk -v seed="$1" 'BEGIN {
    split("W A S D Space Enter", names)
    for (i = 1; i <= 18000; i++) {
      seed = (seed * 75 + 74) % 65537
      print i / 5, (seed % 5 < 3 ? "down" : "up"), names[int(seed / 5) % 6 + 1]
    }
  }'
}
keys 1 >first.keys
keys 2 >second.keys
play=(timeout 200 "$1" --headless --steps 10000 --lag 0.03 --jitter 0.04 --loss 0.1)

"${play[@]}" --host 127.0.0.1:0 --fps 144 --delay 5 --input first.keys >first &
until_true grep -qs "port" first
"${play[@]}" --join "127.0.0.1:$(grep -o '[0-9]*$' first)" --fps 50 --delay 2 --window 8 --input second.keys >second
wait $!
expect 0 "step 10000: wave" cat second
expect 0 "$(cat second)" cat first
