#pragma once

#include <span>

#include "takt/input/key.hpp"

namespace takt {

/// Keys that follow each other both in `Key` and in another system's numbers.
struct KeyRun {
  int first_code;
  Key first_key;
  int length = 1;
};

/// By the first run that has it, or unknown.
[[nodiscard]] constexpr Key key_of_code(std::span<const KeyRun> runs, int code) {
  for (const KeyRun& run : runs) {
    if (code >= run.first_code && code < run.first_code + run.length) {
      return key_after(run.first_key, code - run.first_code);
    }
  }
  return Key::Unknown;
}

}  // namespace takt
