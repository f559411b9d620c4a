#!/usr/bin/env bash
# run.sh TARGET [--quick]: builds the core for one target, under build/portability, and checks it.
# With --quick it leaves out the core's unit tests, which take most of the time.
set -euo pipefail
cd "$(dirname "$0")/../.."
target=$1
build=$PWD/build/portability/$target
googletest=/usr/src/googletest
[[ ${2:-} != --quick ]] || googletest=
cmake=(cmake)
options=()

cross() {
  export CC=${compiler/g++/gcc}
  options+=(-DCMAKE_SYSTEM_NAME="$1" -DCMAKE_CROSSCOMPILING_EMULATOR="$2" -DCMAKE_EXE_LINKER_FLAGS=-static)
}

# Each public header alone, and all of them after a system's macros.
check_headers() {
  local flags=(-std=c++20 -fsyntax-only -Iinclude -Wall -Wextra -Wconversion -Wshadow -Werror -xc++)
  local all
  all=$(cd include && find takt -name '*.hpp' | sed 's/.*/#include <&>/')
  xargs -d '\n' -P 2 -I{} bash -c 'g++ "${@:2}" - <<<"$1"' _ {} "${flags[@]}" <<<"$all"
  g++ "${flags[@]}" - <<<$'#include <X11/Xlib.h>\n#include <X11/Xutil.h>\n'"$all"
  x86_64-w64-mingw32-g++-posix "${flags[@]}" - <<<$'#include <windows.h>\n'"$all"
  # With the min and max that Microsoft's defines, which libstdc++ must not see.
  g++ "${flags[@]}" - <<<$'#include <bits/stdc++.h>\n#define min(a, b) !\n#define max(a, b) !\n'"$all"
}

case $target in
  headers) check_headers && echo "headers: passed" && exit || exit 1 ;;
  gcc-O0) compiler=g++ flags=-O0 ;;
  gcc-native) compiler=g++ flags="-O3 -march=native" ;;
  clang-O0) compiler=clang++-19 flags="-stdlib=libc++ -O0" ;;
  clang-native) compiler=clang++-19 flags="-stdlib=libc++ -O3 -march=native" ;;
  bare-static) compiler=g++ flags="-O0 -fno-exceptions -fno-rtti" googletest= ;;
  bare-shared)
    compiler=g++ flags="-O0 -fno-exceptions -fno-rtti" googletest=
    options+=(-DBUILD_SHARED_LIBS=ON)
    ;;
  threads) compiler=clang++-19 flags="-O1 -g1 -fsanitize=thread -Wno-deprecated-declarations" googletest= ;;
  aarch64)
    compiler=aarch64-linux-gnu-g++ flags=-O2
    cross Linux qemu-aarch64
    ;;
  windows)
    compiler=x86_64-w64-mingw32-g++-posix flags="-O2 -Wa,-mbig-obj"
    cross Windows wine
    export WINEPREFIX=$PWD/build/portability/wine WINEDEBUG=-all
    export LC_ALL=C.UTF-8 # in which Wine reads arguments and the names of files
    ;;
  web)
    export PATH=$PWD/.deps/emscripten/bin:$PATH
    command -v emcmake >/dev/null || { echo "web: FAILED, as there is no Emscripten" && exit 1; }
    cmake=(emcmake cmake) compiler=em++ flags="-O1 -fwasm-exceptions"
    options+=("-DCMAKE_EXE_LINKER_FLAGS=-sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME")
    ;;
  *) echo "There is no target $target." >&2 && exit 2 ;;
esac

mkdir -p "$build"
if {
  CXX=$compiler "${cmake[@]}" -S tests/portability -B "$build" -G Ninja -DCMAKE_CXX_FLAGS="$flags" \
    -DGOOGLETEST="$googletest" "${options[@]}" &&
    cmake --build "$build" -- -k 0 &&
    ctest --test-dir "$build" --output-on-failure --timeout 600 --verbose
} &>"$build/log" </dev/null; then
  echo "$target: $(grep -ho -e 'hashes: .*' -e 'PASSED  ] [0-9]* tests' "$build/log" | tr -d '\r' | paste -sd' ' | sed 's/PASSED  ]/passed/')"
else
  tail -60 "$build/log"
  echo "$target: FAILED"
  exit 1
fi
