#pragma once

/// For a function that runs for each timer, event or frame, and is worth more inline than a
/// compiler guesses.
#if defined(__GNUC__)
#define TAKT_HOT [[gnu::always_inline]] inline
#define TAKT_HOT_LAMBDA __attribute__((always_inline))
#define TAKT_COLD [[gnu::noinline]]
/// The same, and the branches that lead to it are laid out of the way.
#define TAKT_RARE [[gnu::noinline, gnu::cold]]
/// All that it calls is inline, apart from what is cold.
#define TAKT_FLAT [[gnu::flatten]]
/// Before a short loop, which would not be vectorised once it was unrolled.
#define TAKT_KEEP_LOOP _Pragma("GCC unroll 4")
#else
#define TAKT_HOT inline
#define TAKT_HOT_LAMBDA
#define TAKT_COLD
#define TAKT_RARE
#define TAKT_FLAT
#define TAKT_KEEP_LOOP
#endif
