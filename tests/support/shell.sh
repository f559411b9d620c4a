# Helpers for tests of whole programs.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT

fail() { echo "FAILED: $*" >&2; exit 1; }

# expect STATUS TEXT COMMAND...: the command exits with STATUS and prints TEXT.
expect() {
  local wanted=$1 text=$2 status=0 output
  shift 2
  output=$(timeout 60 "$@" 2>&1) || status=$?
  [[ $status == "$wanted" && $output == *"$text"* ]] ||
    fail "$*: expected status $wanted and \"$text\", got status $status and \"$output\""
}

# until_true COMMAND...: waits for another process, for a minute at most.
until_true() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || fail "gave up waiting for: $*"
    sleep 0.05
  done
}

has_ended() { ! kill -0 "$1" 2>/dev/null; }
focus_window_of() { xdotool search --all --onlyvisible --pid "$1" --class . windowfocus --sync 2>/dev/null; }
