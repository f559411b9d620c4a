// Awkward shapes, by their mean frame and their worst.

#include <fmt/core.h>

#include <numeric>

#include "timer_work.hpp"

namespace takt::bench {
namespace {

struct Shape {
  const char* title;
  int frames;
  void (*set_up)(Context&);
  void (*before_frame)(Context&) = nullptr;
};

void spread_timers(Context& ctx, double start) {
  for (const double length : random_lengths(1'000'000))
    start > 0 ? ctx.time.after(start + length, 1) : ctx.time.every(length, 1);
}

void send_burst(Context& ctx) {
  for (int i = 0; i < 100'000; ++i) {
    const Key key = key_after(Key::A, i / 2 % 26);
    i % 2 == 0 ? ctx.events.key_down(key) : ctx.events.key_up(key);
  }
}

void bind_letters(Context& ctx) {
  for (int i = 0; i < 26; ++i)
    ctx.actions.bind(ctx.actions.button(std::to_string(i)), key_after(Key::A, i));
}

const std::array shapes{
    Shape{"1000000 repeating timers, for 10 minutes", 36'000,
          [](Context& ctx) { spread_timers(ctx, 0); }},
    Shape{"100000 timers on one deadline, each second", 600,
          [](Context& ctx) {
            for (int i = 0; i < 100'000; ++i) ctx.time.every(1, 1);
          }},
    Shape{
        "1000000 timers 3 days away, until they fire", 21'000,
        [](Context& ctx) {
          spread_timers(ctx, 3 * 86'400);
          ctx.time.set_scale(1000);
        },
        [](Context& ctx) { ctx.time.set_scale(ctx.time.elapsed() < 3 * 86'400 - 20 ? 1000 : 1); }},
    Shape{"10000 repeating timers at fast-forward 64", 600,
          [](Context& ctx) {
            for (const double period : random_lengths(10'000, Spread::ByRatio))
              ctx.time.every(period, 1);
            ctx.time.set_fast_forward(64);
          }},
    Shape{"A burst of 100000 key events in each frame", 20, bind_letters, send_burst},
    Shape{"1000 live slow motions", 600,
          [](Context& ctx) {
            for (int i = 1; i <= 1000; ++i) ctx.time.slow_motion(i / 1000.0, 100, 50);
          }},
};

}  // namespace

// Each frame counts by the best of three runs, which leaves out what the machine adds.
void add_shape_rows(const Table& table) {
  for (const Shape& shape : shapes) {
    if (!table.wants(std::string(shape.title) + ": mean, worst")) continue;
    std::vector<double> best(static_cast<std::size_t>(shape.frames), 1e9);
    for (int run = 0; run < 3; ++run) {
      Context ctx;
      shape.set_up(ctx);
      for (double& seconds : best) {
        const Stamp start;
        if (shape.before_frame) shape.before_frame(ctx);
        ctx.advance(1.0 / 60);
        seconds = std::min(seconds, start.elapsed());
      }
    }
    Table::print(fmt::format("{}: mean", shape.title), "µs",
                 std::accumulate(best.begin(), best.end(), 0.0) / shape.frames * 1e6);
    Table::print("    worst frame", "µs", *std::max_element(best.begin(), best.end()) * 1e6);
  }
}

}  // namespace takt::bench
