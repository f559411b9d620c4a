#!/usr/bin/env bash
# run.sh BUILD_DIR TARGET OPTIONS...: runs a fuzzer on its corpus under BUILD_DIR, from these seeds.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$1 target=$2
corpus=$build/corpus/$target longest=3000
mkdir -p "$corpus"

case $target in
  recording)
    for file in "$root"/tests/replay/*.takt; do
      for size in 100 400 1000 3000; do head -c $size "$file" >"$corpus/${file##*/}.$size"; done
    done
    ;;
  saved_game) cp "$root"/tests/state/*.saved "$corpus" && longest=12000 ;;
  handshake) for mode in 0 1 2 3; do printf "\\$mode%0400d" 0 >"$corpus/$mode"; done ;;
  packets) printf '\x1e\0\0\0\0\0\0\x08\x31\x40\7\2jumpjump\x12\3\0____\7\0' >"$corpus/press" ;;
  input_file) awk '/^```/ { inside = !inside; next } inside' "$root/docs/command.md" >"$corpus/manual" ;;
  bindings)
    awk '/^```/ { inside = /toml/; next } inside' "$root/docs/actions.md" >"$corpus/manual"
    printf 'Shift+A / Pad Left Stick Up' >"$corpus/text"
    ;;
esac

if "$build/tests/fuzz/fuzz_$target" "$corpus" -timeout=20 -rss_limit_mb=2000 -max_len=$longest \
  -artifact_prefix="$build/$target-" "${@:3}" &>"$build/$target.log"; then
  echo "$target: $(tail -1 "$build/$target.log")"
else
  tail -60 "$build/$target.log"
  exit 1
fi
