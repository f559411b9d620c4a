// Simulated displays with noisy timestamps, with smoothing and with a plain accumulator.

#include <fmt/core.h>

#include "support/display.hpp"
#include "table.hpp"

namespace takt::bench {
namespace {

using test::Display;

// The worst of ten minutes from each of several starting phases, at both levels of noise.
Display::Result worst_at(double rate, bool smoothing) {
  Display::Result worst;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Display display(seed % 2 == 0 ? 0.001 : 0.0003, seed / 2, smoothing);
    display.run(rate, 10);
    const Display::Result result = display.run(rate, 590);
    worst = {std::max(worst.rms_error, result.rms_error),
             std::max(worst.uneven_frames, result.uneven_frames),
             std::max(worst.worst_distance, result.worst_distance)};
  }
  return worst;
}

}  // namespace

void add_steadiness_rows(const Table& table) {
  constexpr const char* peer = "a plain accumulator";
  for (const double rate : {59.94, 60.0, 75.0, 120.0, 144.0, 165.0}) {
    const std::string title = fmt::format("Steadiness at {} Hz: ", rate);
    if (!table.wants(title)) continue;
    const Display::Result own = worst_at(rate, true);
    const Display::Result plain = worst_at(rate, false);
    Table::print(title + "RMS error of drawn time", "µs", own.rms_error, peer, plain.rms_error);
    if (rate <= 60)
      Table::print(title + "frames without one step", "", own.uneven_frames, peer,
                   plain.uneven_frames);
    Table::print(title + "distance from the wall clock", "µs", own.worst_distance * 1e6);
  }
}

void print_steadiness_trace() {
  Display own(0.001, 1);
  Display plain(0.001, 1, false);
  for (int frame = 0; frame < 600; ++frame) {
    const double seconds = frame == 360 ? 3 / 59.94 : 1 / 59.94;
    fmt::print("{} {} {}\n", frame, own.show(seconds) * 1e3, plain.show(seconds) * 1e3);
  }
}

}  // namespace takt::bench
