// Features that have no peer, at a usual size and at ten times that or more.

#include <fmt/core.h>

#include <takt/console/text_console.hpp>
#include <takt/network/lockstep.hpp>

#include "timer_work.hpp"

namespace takt::bench {
namespace {

using Shared = std::shared_ptr<Context>;

// `set_up` takes a new context and gives the game's step, which gives its units of work.
template <class SetUp>
std::function<Work()> steps_of(SetUp set_up) {
  return [=]() -> Work {
    const Shared ctx = std::make_shared<Context>();
    return [ctx, step = set_up(*ctx)]() mutable {
      double units = 0;
      for (int i = 0; i < 20; ++i)
        ctx->advance(1.0 / 60, [&] { units += static_cast<double>(step()); });
      return units;
    };
  };
}

std::vector<LocalClock> clocks_with_timers(Context& ctx, std::size_t count, double shortest) {
  const LocalClock zone = ctx.time.local_clock();
  std::vector<LocalClock> clocks;
  for (const double period : random_lengths(count)) {
    clocks.push_back(ctx.time.local_clock(clocks.size() % 4 == 0 ? zone : Clock::Game));
    ctx.time.every(shortest + period / 6, 1, clocks.back());
  }
  return clocks;
}

void add_local_clock_rows(const Table& table, std::size_t count) {
  table.race(fmt::format("A step with {} idle local clocks", count), steps_of([=](Context& ctx) {
               clocks_with_timers(ctx, count, 1e8);
               return [] { return 1; };
             }));
  table.race(fmt::format("A firing on one of {} local clocks", count), steps_of([=](Context& ctx) {
               clocks_with_timers(ctx, count, 0);
               return [&] { return ctx.time.firings().size(); };
             }));
  table.race(fmt::format("A new scale and delta() for each of {} local clocks", count),
             steps_of([=](Context& ctx) {
               return [&, clocks = clocks_with_timers(ctx, count, 1e8)]() mutable {
                 for (LocalClock& clock : clocks)
                   clock.set_scale(ctx.time.steps() % 2 == 0 ? 0.5 : 2), keep(clock.delta());
                 return clocks.size();
               };
             }));
}

template <class MakeWait>
std::function<Work()> waking(std::size_t count, MakeWait make_wait) {
  return steps_of([=](Context& ctx) {
    const auto woken = std::make_shared<std::size_t>();
    for (std::size_t i = 0; i < count; ++i) {
      ctx.tasks.start([=, &ctx]() -> Task {
        for (;; ++*woken) co_await make_wait(ctx.tasks);
      });
    }
    return [=] { return std::exchange(*woken, 0); };
  });
}

void add_task_rows(const Table& table, std::size_t count) {
  table.race(fmt::format("Waking each of {} tasks that wait for time", count),
             waking(count, [](Tasks& tasks) { return tasks.wait(0.05); }));
  table.race(fmt::format("Waking each of {} tasks that wait for a step", count),
             waking(count, [](Tasks& tasks) { return tasks.wait_steps(); }));
  table.race(fmt::format("Waking each of {} tasks from a time-out", count),
             waking(count, [](Tasks& tasks) {
               return first_of(tasks.wait_press(Key::A), tasks.wait(0.05));
             }));
  table.race(fmt::format("A tick of each of {} loops", count), steps_of([=](Context& ctx) {
               for (std::size_t i = 0; i < count; ++i) ctx.loops.start(std::to_string(i), 0, [] {});
               return [=] { return count; };
             }));
}

void add_state_rows(const Table& table, std::size_t count) {
  const auto with_timers = [=](auto work) {
    return steps_of([=](Context& ctx) {
      for (const double period : random_lengths(count)) ctx.time.every(period, 1);
      return [&ctx, work]() mutable { return work(ctx), 1; };
    });
  };
  table.race(fmt::format("A step and its hash, with {} timers", count),
             with_timers([](Context& ctx) { keep(ctx.hash()); }));
  table.race(
      fmt::format("A step and a saved game, with {} timers", count),
      with_timers([bytes = Bytes()](Context& ctx) mutable { keep(!ctx.state.save(bytes)); }));
  table.race(fmt::format("Loading a saved game with {} timers", count), [=]() -> Work {
    const Shared ctx = std::make_shared<Context>();
    for (const double period : random_lengths(count)) ctx->time.every(period, 1);
    Bytes bytes;
    keep(!ctx->state.save(bytes));
    return [=] { return keep(!ctx->state.load(bytes)), 1; };
  });
}

Work lockstep(int players) {
  struct Machine {
    Context ctx;
    std::optional<Lockstep> lockstep;
  };
  const auto machines = std::make_shared<std::vector<Machine>>(players);
  for (int i = 0; Machine & machine : *machines) {
    machine.ctx.actions.bind(machine.ctx.actions.stick("move"), "WASD");
    machine.lockstep.emplace(machine.ctx, LockstepOptions{players, i++});
  }
  return [=] {
    for (int i = 0; Machine & machine : *machines) {
      for (Machine& other : *machines)
        &other == &machine ? void()
                           : keep(!machine.lockstep->receive(other.lockstep->packet_for(i)));
      machine.ctx.time.steps() % 8 < 4 ? machine.ctx.events.key_down(Key::W)
                                       : machine.ctx.events.key_up(Key::W);
      machine.ctx.advance(1.0 / 60);
      ++i;
    }
    return players;
  };
}

Work defining(int count) {
  return [=] {
    Context ctx;
    for (int i = 0; i < count; ++i)
      ctx.actions.bind(ctx.actions.button(std::to_string(i)), key_after(Key::A, i % 64));
    ctx.tick();
    return count;
  };
}

Work typing(int length) {
  return [=] {
    Context ctx;
    TextConsole console(ctx);
    console.open({.max = 10'000});
    for (int i = 0; i < length; ++i) ctx.events.text("é"), ctx.advance(1.0 / 60);
    keep(console.text().size());
    return length;
  };
}

}  // namespace

void add_feature_rows(const Table& table) {
  for (const std::size_t count : {1000U, 100'000U}) add_local_clock_rows(table, count);
  for (const std::size_t count : {10'000U, 100'000U}) add_task_rows(table, count);
  for (const std::size_t count : {1000U, 100'000U}) add_state_rows(table, count);
  for (const int players : {2, 8})
    table.race(fmt::format("A machine's frame in lockstep with {} players", players),
               [=] { return lockstep(players); });
  for (const int count : {100, 4000})
    table.race(fmt::format("Defining and binding each of {} actions", count),
               [=] { return defining(count); });
  for (const int length : {100, 10'000})
    table.race(fmt::format("Typing each of {} characters into the console", length),
               [=] { return typing(length); });
}

}  // namespace takt::bench
