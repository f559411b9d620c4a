// A server loop with no window: 20 steps a second, and a client that times out.

#include <cstdio>
#include <takt/takt.hpp>

int main() {
  using namespace std::chrono_literals;

  takt::Context ctx{{.step_rate = 20}};
  takt::Pacer pacer{20};

  constexpr std::uint64_t client = 42;
  const takt::TimerId timeout = ctx.time.after(300ms, client);
  ctx.time.every("packet", 200ms, [&] {
    std::printf("%.2f s: a packet arrives\n", ctx.time.elapsed());
    ctx.time.reschedule(timeout, 300ms);
  });
  ctx.time.after(500ms, [&] { ctx.time.cancel("packet"); });

  while (ctx.time.timer_count() > 0) {
    ctx.advance([&] {
      for (const takt::Firing& firing : ctx.time.firings()) {
        std::printf("%.2f s: client %d timed out\n", ctx.time.elapsed(),
                    static_cast<int>(firing.payload));
      }
    });
    pacer.wait();
  }
}
