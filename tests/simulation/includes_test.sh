#!/usr/bin/env bash
# Includes run one way: a folder of src/ includes only itself and those before it in this list.
set -euo pipefail
cd "$(dirname "$0")/../../src"
folders=(support time state input step actions schedule simulation frontend context)

status=0
for i in "${!folders[@]}"; do
  later=("${folders[@]:i+1}" sources/network sources/replay)
  pattern=$(IFS='|' && echo "#include \"(${later[*]})/")
  if grep -rnE "$pattern" "${folders[i]}"; then status=1; fi
done
# The simulation, and all before it, knows none of the headers through which a game reaches a context.
if grep -rnE '#include "takt/(context|network|replay)' "${folders[@]:0:8}"; then status=1; fi
exit $status
