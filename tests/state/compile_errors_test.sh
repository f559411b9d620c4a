#!/usr/bin/env bash
# compile_errors_test.sh COMPILER: a type that cannot be state gives one error, which says what to write.
source "$(dirname "$0")/../support/shell.sh"

cat >"$scratch/game.cpp" <<'CODE'
#include <takt/state/archive.hpp>
struct Unknown { int x; };
struct Base { virtual ~Base(); int x; TAKT_FIELDS(x) };
struct Derived : Base { int y; };
struct Made { explicit Made(int); int x; TAKT_FIELDS(x) };
struct Game {
  Derived child;
  std::vector<Made> made;
  std::vector<Unknown> unknown;
  std::map<int, int*> pointers;
  std::unique_ptr<Base> derived;
  const int fixed = 1;
  TAKT_FIELDS(child, made, unknown, pointers, derived, fixed)
};
void save(takt::Archive& archive, Game& game) { archive(game); }
CODE
"$1" -std=c++20 -fsyntax-only -I"$root/include" "$scratch/game.cpp" 2>&1 | grep 'error' >"$scratch/errors" || true
[[ $(wc -l <"$scratch/errors") == 6 ]] || fail "expected six errors, got: $(cat "$scratch/errors")"
for advice in "give it TAKT_FIELDS" "keep an index or an id" "use a variant" "leave it out" "its own" "default con"; do
  expect 0 "$advice" cat "$scratch/errors"
done
