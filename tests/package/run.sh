#!/usr/bin/env bash
# Builds and runs a game from outside the checkout: run.sh WAY SOURCE_DIR BUILD_DIR
source "$(dirname "$0")/../support/shell.sh"
way=$1 source=$2 build=$3

case $way in
  installed)
    cmake --install "$build" --prefix "$scratch/prefix" >/dev/null
    [[ ! -e $build/takt ]] || expect 0 "game over" "$scratch/prefix/bin/takt" demo --headless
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
    git -C "$scratch/takt" init -q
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
