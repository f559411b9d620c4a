#!/usr/bin/env bash
# Builds and runs a game from outside the checkout: run.sh WAY SOURCE_DIR BUILD_DIR
source "$(dirname "$0")/../support/shell.sh"
way=$1 source=$2 build=$3

unpack() {
  cpack --config "$build/CPackConfig.cmake" -B "$scratch" >/dev/null
  mkdir "$scratch/prefix"
  tar -xf "$scratch"/takt-*.tar.gz -C "$scratch/prefix" --strip-components=1
}

case $way in
  pkg-config)
    unpack
    # Each system keeps its libraries in one of these.
    export PKG_CONFIG_PATH=$scratch/prefix/lib/pkgconfig:$scratch/prefix/lib64/pkgconfig
    [[ $(pkg-config --variable pcfiledir takt) == "$scratch"/* ]] || fail "takt.pc is not found"
    c++ -std=c++20 "$root/tests/package/game.cpp" $(pkg-config --cflags --libs takt) -o "$scratch/game"
    expect 0 "fired after 6 steps" "$scratch/game"
    for part in $(pkg-config --list-all | grep -o '^takt[^ ]*'); do
      [[ $part == *sdl3* ]] || pkg-config --libs "$part"
    done
    if pkg-config --exists takt-sdl2; then
      c++ -std=c++20 "$root/examples/smallest.cpp" $(pkg-config --cflags --libs takt-sdl2) -o "$scratch/window"
    fi
    if pkg-config --exists takt-lua; then
      c++ -std=c++20 -DWITH_LUA "$root/tests/package/game.cpp" $(pkg-config --cflags --libs takt-lua) -o "$scratch/game"
      expect 0 "fired after 6 steps" "$scratch/game"
    fi
    exit
    ;;
  installed)
    unpack
    [[ ! -e $build/takt ]] || PATH=$scratch/prefix/bin:$PATH expect 0 "game over" takt demo --headless
    location=-DCMAKE_PREFIX_PATH=$scratch/prefix
    ;;
  subdirectory)
    location=-DTAKT_FOLDER=$source
    export CXXFLAGS="-fno-exceptions -fno-rtti"
    ;;
  fetched)
    # A repository of the files as they are now, whether or not they are committed.
    command -v git >/dev/null || { echo "SKIPPED: git is not installed"; exit 77; }
    mkdir "$scratch/takt"
    cp -r "$source"/{CMakeLists.txt,cmake,include,src} "$scratch/takt"
    git -C "$scratch/takt" init -q -b main
    git -C "$scratch/takt" add .
    git -C "$scratch/takt" -c user.name=test -c user.email=test@example.org commit -qm test
    location=-DTAKT_URL=file://$scratch/takt
    # Nothing but a compiler: no other package can be found.
    bare="-DCMAKE_FIND_ROOT_PATH=$scratch -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY"
    bare+=" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON"
    ;;
esac

cmake -S "$root/tests/package" -B "$scratch/build" "$location" ${bare:-}
cmake --build "$scratch/build" --parallel 2
expect 0 "fired after 6 steps" "$scratch/build/game"
