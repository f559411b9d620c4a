#pragma once

#include <cstdio>
#include <cstdlib>

/// States an invariant of takt's own code. Bad input from a game or a file is refused with a
/// message, and never asserted on. Builds for tests, sanitizers and fuzzers define TAKT_ASSERTIONS;
/// elsewhere the condition is compiled and not evaluated.
#ifdef TAKT_ASSERTIONS
#define TAKT_ASSERT(condition) \
  ((condition) ? void() : ::takt::detail::fail_assertion(#condition, __FILE__, __LINE__))
#else
#define TAKT_ASSERT(condition) static_cast<void>(sizeof(!(condition)))
#endif

namespace takt::detail {

[[noreturn]] inline void fail_assertion(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "takt: %s:%d: the assertion %s failed\n", file, line, condition);
  std::abort();
}

}  // namespace takt::detail
