#pragma once

// Hints for the paths that run for each timer, event or frame. Each is worth at least a tenth of a
// benchmark row; docs/performance.md has the figures. Add no use that is not. Without the
// optimiser they would only slow the compiler down.

#if defined(__GNUC__) && defined(__OPTIMIZE__)
/// Always inline.
#define TAKT_HOT [[gnu::always_inline]] inline
#define TAKT_HOT_LAMBDA __attribute__((always_inline))
/// Never inline, so that the loop that calls it stays small.
#define TAKT_COLD [[gnu::noinline]]
/// All that it calls is inline, apart from what is cold.
#define TAKT_FLAT [[gnu::flatten]]
#else
#define TAKT_HOT inline
#define TAKT_HOT_LAMBDA
#define TAKT_COLD
#define TAKT_FLAT
#endif
