#include <cstdlib>
#include <new>
#include <takt/network/lockstep.hpp>
#include <takt/network/rollback.hpp>
#include <unordered_set>

#include "support/game.hpp"

namespace {

std::size_t allocations = 0;
std::size_t allocated_bytes = 0;

}  // namespace

// NOLINTBEGIN(*-no-malloc)
void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
  ++allocations;
  allocated_bytes += size;
  return std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
// NOLINTEND(*-no-malloc)

namespace takt::test {
namespace {

TEST(Allocation, AnEmptyContextIsUnder64Kilobytes) {
  const std::size_t before = allocated_bytes;
  const Context ctx;
  EXPECT_GT(allocated_bytes, before);
  EXPECT_LT(allocated_bytes - before, 64'000U);
}

TEST(Allocation, AFastMouseTakesNoMoreMemoryUnderManualStepping) {
  Context ctx;
  ctx.actions.bind(ctx.actions.stick("look"), "Mouse Motion");
  ctx.time.set_manual_stepping(true);
  const auto play = [&](int frames, bool takes_steps) {
    for (int frame = 0; frame < frames; ++frame) {
      for (int i = 0; i < 17; ++i) ctx.events.mouse_move({1.0F * static_cast<float>(i), 0}, {1, 0});
      ctx.advance(step);
      if (takes_steps) ctx.step({});
    }
  };
  play(100, false), play(100, true);
  const std::size_t before = allocations;
  play(3000, false), play(3000, true);
  EXPECT_EQ(allocations, before);
}

TEST(Allocation, AFastMouseAGyroTenFingersAndRumbleMakeNone) {
  Context ctx;
  for (const char* name : {"Mouse Motion", "Pad Gyro", "Touch Motion"})
    ctx.actions.bind(ctx.actions.stick(name), name);
  const auto play = [&] {
    for (int frame = 0; frame < 300; ++frame) {
      const auto x = static_cast<float>(frame % 30);
      for (int i = 0; i < 133; ++i) ctx.events.mouse_move({x, 0}, {1, 0});
      for (int i = 0; i < 17; ++i) ctx.events.pad_gyro(0, {40, x}, 0.001);
      for (int finger = 0; finger < 10; ++finger) {
        if (frame % 30 == 0) ctx.events.finger_down(finger, {});
        frame % 30 == 29 ? ctx.events.finger_up(finger) : ctx.events.finger_move(finger, {x, 9});
      }
      ctx.advance(step, [&] { ctx.actions.rumble(); });
    }
  };
  play();
  const std::size_t before = allocations;
  play();
  EXPECT_EQ(allocations, before);
}

TEST(Allocation, ABurstOfEventsWarmsTheFramesOfTheNext) {
  Context ctx;
  const auto burst_and_rest = [&] {
    for (int i = 0; i < 50; ++i) ctx.events.key_down(Key::A), ctx.events.key_up(Key::A);
    ctx.tick();
    ctx.tick();
  };
  burst_and_rest();
  const std::size_t before = allocations;
  for (int i = 0; i < 3; ++i) burst_and_rest();
  EXPECT_EQ(allocations, before);
}

TEST(Allocation, AWarmedUpFrameMakesNone) {
  Context ctx;
  for (std::uint64_t i = 1; i <= 200; ++i)
    ctx.time.every(static_cast<double>(i % 20 + 1) * step, i);
  ctx.time.every("real", 0.05, Clock::Real);
  ctx.loops.start("a loop whose id is too long for a short string", 0.02, [] {});
  const Action fire = ctx.actions.button("fire", {.buffer = 0.1});
  ctx.actions.bind(fire, Key::A);
  ctx.actions.bind(ctx.actions.stick("menu.move"), "WASD");
  std::size_t seen = 0;
  ctx.state.add("seen", seen);
  std::tuple<std::map<std::string, std::string>, std::unordered_set<int>, std::mt19937, Owner> rich;
  std::get<0>(rich)[std::string(40, 'k')] = std::string(40, 'v');
  std::get<1>(rich) = {1, 2, 3};
  ctx.state.add("rich", rich);
  Snapshot snapshot;
  LocalClock own = ctx.time.local_clock();
  const auto play = [&](int frames) {
    for (int i = 0; i < frames; ++i) {
      ctx.events.key_down(Key::A);
      ctx.events.text("some text that is too long for a short string");
      ctx.events.key_up(Key::A);
      ctx.time.slow_motion(1, 0.05);
      ctx.advance(i % 2 == 0 ? 0.004 : 0.046, [&] {
        ctx.actions.inject(fire, ctx.time.steps() % 2 == 0);
        ctx.actions.consume(fire) ? ctx.actions.push("menu") : ctx.actions.pop("menu");
        ctx.time.local_clock().destroy();
        own.set_scale(ctx.time.steps() % 2 == 0 ? 1 : 2);
        ctx.time.after(0.1, 0, own);
        Owner owner;
        ctx.time.set_owner(ctx.time.after(1, 0), owner);
        ctx.time.after("a name that is too long for a short string", 0.01, [&seen] { ++seen; });
        ctx.time.after(0.1, [&seen, &ctx] { seen += ctx.input.text().size(); });
        seen += ctx.time.firings().size() + ctx.input.keys_pressed().size();
      });
      seen += ctx.input.text().size() + ctx.hash() % 2;
      ctx.save(snapshot);
      ctx.restore(snapshot);
    }
  };
  play(2000);
  const std::size_t before = allocations;
  play(500);
  EXPECT_EQ(allocations, before);
  EXPECT_GT(seen, 0U);
}

TEST(Allocation, WaitingTasksAndLockstepMakeNone) {
  std::array<Context, 2> machines;
  std::array<std::optional<Lockstep>, 2> lockstep;
  int wakes = 0;
  for (const int i : {0, 1}) {
    Context& ctx = machines[static_cast<std::size_t>(i)];
    ctx.actions.bind(ctx.actions.stick("move"), "WASD");
    lockstep[static_cast<std::size_t>(i)].emplace(ctx, LockstepOptions{2, i});
    ctx.tasks.start([&]() -> Task {
      for (;; ++wakes) co_await ctx.tasks.wait(0.05), co_await ctx.tasks.wait_steps(2);
    });
  }
  const auto play = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      for (const std::size_t i : {0U, 1U}) {
        frame % 2 == 0 ? machines[i].events.key_down(Key::W) : machines[i].events.key_up(Key::W);
        machines[i].advance(step);
        ASSERT_FALSE(lockstep[1 - i]->receive(lockstep[i]->packet_for(static_cast<int>(1 - i))));
      }
    }
  };
  play(1000);
  const std::size_t before = allocations;
  play(500);
  EXPECT_EQ(allocations, before);
  EXPECT_GT(wakes, 500);
}

TEST(Allocation, RollbackAndCuesMakeNone) {
  std::array<Context, 2> machines;
  std::array<std::optional<Rollback>, 2> games;
  std::array<Vec2, 2> places;
  Action move;
  for (const std::size_t i : {0U, 1U}) {
    machines[i].actions.bind(move = machines[i].actions.stick("move"), "WASD");
    machines[i].state.add("place", places[i]);
    games[i].emplace(machines[i], LockstepOptions{2, static_cast<int>(i), 0});
  }
  const auto play = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      for (const std::size_t i : {0U, 1U}) {
        Context& own = machines[i];
        frame % 2 == 0 ? own.events.key_down(Key::W) : own.events.key_up(Key::W);
        own.advance(step, [&] {
          places[i] += own.actions.player(1).vector(move);
          if (own.actions.player(1).pressed(move)) own.cues.emit("a name that is not a short one");
        });
        const auto packet = games[i]->packet_for(static_cast<int>(1 - i));
        ASSERT_FALSE(frame % 4 == 0 && games[1 - i]->receive(packet));
      }
    }
  };
  play(200);
  const std::size_t before = allocations;
  play(1000);
  EXPECT_EQ(allocations, before);
  EXPECT_GT(games[0]->stats().steps_run_again, 500U);
}

}  // namespace
}  // namespace takt::test
