// Contexts on threads of their own, and events handed over from another, as docs/threads.md has it.

#include <atomic>
#include <cstdio>
#include <mutex>
#include <takt/state/determinism.hpp>
#include <thread>

#include "state/busy_game.hpp"

namespace {

using takt::Context;

std::uint64_t play_alone() {
  Context ctx;
  takt::test::BusyGame game(ctx);
  takt::test::Dice dice(1);
  takt::Snapshot snapshot;
  takt::Pacer pacer(10'000);
  for (int i = 0; i < 500; ++i) {
    takt::test::BusyGame::play(ctx, dice);
    ctx.tick([&] { game.step(); });
    if (i % 50 == 0 && !ctx.save(snapshot).error()) ctx.restore(snapshot), pacer.wait();
    if (i == 460) ctx.tasks.start([&]() -> takt::Task { co_await ctx.tasks.wait(0.1); });
  }
  return ctx.hash() + ctx.actions.prompt(ctx.actions.find("jump")).size();
}

bool hands_over_every_press() {
  using Send = std::function<void(takt::EventQueue&)>;
  constexpr int count = 20'000;
  std::mutex mutex;
  std::vector<Send> posted;
  std::atomic<bool> is_done = false;
  std::thread device([&] {
    for (int i = 0; i < 2 * count; ++i) {
      const std::lock_guard lock(mutex);
      posted.emplace_back([i, stamp = takt::Stamp()](takt::EventQueue& events) {
        const double time = events.now() - stamp.elapsed();
        i % 2 == 0 ? events.key_down(takt::Key::A, time) : events.key_up(takt::Key::A, time);
      });
    }
    is_done = true;
  });

  Context ctx;
  int presses = 0;
  std::vector<Send> taken;
  for (bool is_last = false; !is_last; taken.clear()) {
    is_last = is_done;
    {
      const std::lock_guard lock(mutex);
      taken.swap(posted);
    }
    for (const Send& send : taken) send(ctx.events);
    ctx.tick([&] { presses += ctx.input.press_count(takt::Key::A); });
  }
  device.join();
  return presses == count;
}

}  // namespace

int main() {
  std::array<std::uint64_t, 4> hashes{};
  std::vector<std::thread> threads;
  threads.reserve(hashes.size());
  for (std::uint64_t& hash : hashes) threads.emplace_back([&hash] { hash = play_alone(); });
  const bool is_whole = hands_over_every_press();
  for (std::thread& thread : threads) thread.join();
  const std::uint64_t alone = play_alone();
  const bool agree = hashes == std::array{alone, alone, alone, alone};
  std::printf("every press handed over: %d; threads agree: %d\n", is_whole, agree);
  return is_whole && agree ? 0 : 1;
}
