#include <fmt/core.h>
#include <malloc.h>

#include <cstring>
#include <fstream>
#include <memory>
#include <unordered_map>

#include "heap_timers.hpp"
#include "timer_work.hpp"

namespace takt::bench {
namespace {

std::string name_of(int number) { return fmt::format("timer {}", number); }
double period_of(int number) { return 1 + 9.0 * (number * 7919 % 10'000) / 10'000; }

Work named_timers() {
  const auto ctx = std::make_shared<Context>();
  for (int i = 0; i < 10'000; ++i) ctx->time.every(name_of(i), period_of(i));
  return [=] {
    for (int i = 0; i < 600; ++i) ctx->tick([&] { keep(ctx->time.fired("timer 7")); });
    return 600;
  };
}

Work callback_timers(std::size_t count, Spread spread) {
  const auto ctx = std::make_shared<Context>();
  const auto calls = std::make_shared<double>();
  for (const double period : random_lengths(count, spread))
    ctx->time.every(period, [&sum = *calls] { ++sum; });
  for (int i = 0; i < warm_up_steps(count, spread); ++i) ctx->tick();
  return [=] {
    *calls = 0;
    for (std::size_t i = 0; i <= 100'000 / count; ++i) ctx->tick();
    return *calls;
  };
}

// Each timer's payload is the number of its `std::function`.
Work heap_callbacks(std::size_t count, Spread spread) {
  const auto heap = std::make_shared<HeapTimers>();
  const auto calls = std::make_shared<double>();
  std::vector<std::function<void()>> callbacks;
  for (const double period : random_lengths(count, spread)) {
    heap->add(period, true, callbacks.size());
    callbacks.emplace_back([&sum = *calls] { ++sum; });
  }
  for (int i = 0; i < warm_up_steps(count, spread); ++i) heap->step();
  return [=, callbacks = std::move(callbacks)] {
    *calls = 0;
    for (std::size_t i = 0; i <= 100'000 / count; ++i) {
      for (const std::uint64_t payload : heap->step()) callbacks[payload]();
    }
    return *calls;
  };
}

Work snapshots() {
  const auto ctx = std::make_shared<Context>();
  for (const double period : random_lengths(1000)) ctx->time.every(period, 1);
  return [ctx, snapshot = Snapshot()]() mutable {
    for (int i = 0; i < 100; ++i)
      keep(ctx->save(snapshot).error() || ctx->restore(snapshot).error());
    return 100;
  };
}

// As many bytes as the timers alone take.
Work copies() {
  return [from = std::vector<char>(64'000), to = std::vector<char>(64'000)]() mutable {
    for (int i = 0; i < 100; ++i) {
      keep(std::memcpy(to.data(), from.data(), from.size()));
      keep(std::memcpy(from.data(), to.data(), from.size()));
    }
    return 100;
  };
}

Work scanned_map() {
  struct Entry {
    double left;
    double period;
    bool fired;
  };
  std::unordered_map<std::string, Entry> timers;
  for (int i = 0; i < 10'000; ++i) timers[name_of(i)] = {period_of(i), period_of(i), false};
  return [timers = std::move(timers)]() mutable {
    for (auto& [name, timer] : timers) {
      timer.left -= 1.0 / 60;
      timer.fired = timer.left <= 0;
      if (timer.fired) timer.left += timer.period;
    }
    keep(timers["timer 7"].fired);
    return 1;
  };
}

double resident_bytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * 4096;
}

template <class Timers>
double bytes_a_timer() {
  const std::vector<double> periods = random_lengths(1'000'000);
  malloc_trim(0);
  const double before = resident_bytes();
  Timers timers;
  for (const double period : periods) timers.add(period, true, 1);
  run_steps(timers, 600);
  malloc_trim(0);
  return (resident_bytes() - before) / 1e6;
}

double bytes_a_context() {
  const auto before = static_cast<double>(mallinfo2().uordblks);
  const Context ctx;
  return static_cast<double>(mallinfo2().uordblks) - before;
}

}  // namespace

void add_timer_rows(const Table& table) {
  for (const auto& [kind, words] : {std::pair(Spread::ByRatio, "spread by ratio"),
                                    {Spread::InWholeSteps, "in whole steps"},
                                    {Spread::Evenly, "spread evenly"}}) {
    for (const std::size_t count : {100U, 10'000U, 1'000'000U}) {
      const Spread spread = kind;
      table.race(fmt::format("A firing of {} timers, periods {}", count, words),
                 [=] { return repeating<TaktTimers>(count, spread); },
                 {{"std::priority_queue", [=] { return repeating<HeapTimers>(count, spread); }}});
    }
  }
  for (const std::size_t count : {10'000U, 1'000'000U}) {
    table.race(fmt::format("A callback of {} timers, periods spread evenly", count),
               [=] { return callback_timers(count, Spread::Evenly); });
  }
  for (const std::size_t count : {300U, 300'000U}) {
    table.race(fmt::format("A callback of {} timers, periods spread by ratio", count),
               [=] { return callback_timers(count, Spread::ByRatio); },
               {{"std::priority_queue", [=] { return heap_callbacks(count, Spread::ByRatio); }}});
  }
  for (const std::size_t count : {10'000U, 1'000'000U}) {
    table.race(fmt::format("Churn of {} timers, each", count),
               [=] { return churn<TaktTimers>(count); },
               {{"std::priority_queue", [=] { return churn<HeapTimers>(count); }}});
  }
  if (table.wants("Memory")) {
    Table::print("Memory of a payload timer, among 1000000", "B", bytes_a_timer<TaktTimers>(),
                 "std::priority_queue", bytes_a_timer<HeapTimers>());
    Table::print("Memory of an empty context", "B", bytes_a_context());
  }
  table.race("A step with 10000 named timers", named_timers, {{"a scanned map", scanned_map}});
  table.race("Save and restore with 1000 timers", snapshots, {{"memcpy of 64 KB, twice", copies}});
}

}  // namespace takt::bench
