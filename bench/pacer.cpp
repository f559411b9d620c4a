#include <SDL3/SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <takt/frame/pacer.hpp>

#include "table.hpp"

namespace takt::bench {
namespace {

// The usual system, which remembers what the pacer last read.
struct LastReading final : Pacer::System {
  std::chrono::nanoseconds now() override { return last = Pacer::system().now(); }
  void sleep_for(std::chrono::nanoseconds length) override { Pacer::system().sleep_for(length); }
  std::chrono::nanoseconds last{};
};

struct Pace {
  double median_lateness;  // nanoseconds
  double processor_share;  // percent
};

// Three seconds of it, after three to settle. `wait` gives its lateness in seconds, by a reading of
// the clock after it has returned.
template <class Wait>
Pace measure(int rate, Wait wait) {
  for (int i = 0; i < 3 * rate; ++i) wait();
  std::vector<double> lateness(static_cast<std::size_t>(3 * rate));
  const std::clock_t start = std::clock();
  for (double& each : lateness) each = wait() * 1e9;
  const double busy = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  std::sort(lateness.begin(), lateness.end());
  return {lateness[lateness.size() / 2], busy / 3 * 100};
}

}  // namespace
}  // namespace takt::bench

// It continues the table of takt_bench.
int main(int argc, char** argv) {
  using namespace takt::bench;
  const Table table(argc > 1 ? argv[1] : "");
  for (const int rate : {60, 144, 240}) {
    const std::string title = fmt::format("The pacer at {} Hz", rate);
    if (!table.wants(title)) continue;
    LastReading clock;
    takt::Pacer pacer(rate, clock);
    const Pace own = measure(rate, [&] {
      pacer.wait();
      const std::chrono::nanoseconds returned = clock.last;
      return pacer.lateness() + std::chrono::duration<double>(clock.now() - returned).count();
    });
    Uint64 deadline = SDL_GetTicksNS();
    const Pace peer = measure(rate, [&] {
      deadline += 1'000'000'000 / static_cast<Uint64>(rate);
      SDL_DelayPrecise(deadline - std::min(deadline, SDL_GetTicksNS()));
      return (static_cast<double>(SDL_GetTicksNS()) - static_cast<double>(deadline)) / 1e9;
    });
    Table::print(title + ": median lateness", "ns", own.median_lateness, "SDL_DelayPrecise",
                 peer.median_lateness);
    Table::print(title + ": processor", "%", own.processor_share, "SDL_DelayPrecise",
                 peer.processor_share);
  }
}
