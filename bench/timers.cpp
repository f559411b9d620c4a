#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <random>
#include <takt/takt.hpp>
#include <unordered_map>

#include "heap_timers.hpp"
#include "table.hpp"

namespace takt::bench {
namespace {

// takt, shaped like `HeapTimers`.
class TaktTimers {
 public:
  using Id = TimerId;

  Id add(double seconds, bool repeats, std::uint64_t payload) {
    return repeats ? ctx_.time.every(seconds, payload) : ctx_.time.after(seconds, payload);
  }
  void cancel(Id id) { ctx_.time.cancel(id); }
  void reschedule(Id id, double seconds) { ctx_.time.reschedule(id, seconds); }
  std::span<const Firing> step() {
    ctx_.tick();
    return ctx_.time.firings();
  }

 private:
  Context ctx_;
};

std::uint64_t payload_of(std::uint64_t payload) { return payload; }
std::uint64_t payload_of(const Firing& firing) { return firing.payload; }

template <class Timers>
double run_steps(Timers& timers, std::size_t steps) {
  std::size_t firings = 0;
  for (std::size_t i = 0; i < steps; ++i) {
    const auto& fired = timers.step();
    for (const auto& firing : fired) keep(payload_of(firing));
    firings += fired.size();
  }
  return static_cast<double>(firings);
}

// From one step to 60 s: spread evenly, or evenly by ratio, which has many more short ones.
std::vector<double> random_lengths(std::size_t count, bool by_ratio) {
  std::mt19937_64 random(count);
  std::vector<double> lengths(count);
  for (double& length : lengths) {
    const double share = std::uniform_real_distribution<double>()(random);
    length = (by_ratio ? std::pow(3600, share) : 1 + 3599 * share) / 60;
  }
  return lengths;
}

template <class Timers>
Work repeating(std::size_t count, bool by_ratio) {
  const auto timers = std::make_shared<Timers>();
  for (const double period : random_lengths(count, by_ratio)) timers->add(period, true, 1);
  run_steps(*timers, by_ratio && count > 100'000 ? 20 : 3600);
  return [=] { return run_steps(*timers, 1 + 100'000 / count); };
}

// Each timer is scheduled, then cancelled, rescheduled or left alone, and all run to their end.
template <class Timers>
Work churn(std::size_t count) {
  std::vector<std::size_t> order(count);
  for (std::size_t i = 0; i < count; ++i) order[i] = i;
  std::shuffle(order.begin(), order.end(), std::mt19937_64(1));
  const auto timers = std::make_shared<Timers>();
  return [=, delays = random_lengths(count, false),
          ids = std::vector<typename Timers::Id>(count)]() mutable {
    for (std::size_t i = 0; i < count; ++i) ids[i] = timers->add(delays[i], false, i);
    for (std::size_t i = 0; i < count / 3; ++i) {
      timers->cancel(ids[order[2 * i]]);
      timers->reschedule(ids[order[2 * i + 1]], delays[i]);
    }
    run_steps(*timers, 3601);
    return static_cast<double>(count);
  };
}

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

Work snapshots() {
  const auto ctx = std::make_shared<Context>();
  for (const double period : random_lengths(1000, false)) ctx->time.every(period, 1);
  return [ctx, snapshot = Snapshot()]() mutable {
    for (int i = 0; i < 100; ++i) keep(ctx->save(snapshot) && ctx->restore(snapshot));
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

}  // namespace

void add_timer_rows(const Table& table) {
  for (const bool by_ratio : {true, false}) {
    for (const std::size_t count : {100U, 10'000U, 1'000'000U}) {
      table.race(fmt::format("A firing of {} timers, periods spread {}", count,
                             by_ratio ? "by ratio" : "evenly"),
                 [=] { return repeating<TaktTimers>(count, by_ratio); },
                 {{"std::priority_queue", [=] { return repeating<HeapTimers>(count, by_ratio); }}});
    }
  }
  for (const std::size_t count : {10'000U, 1'000'000U}) {
    table.race(fmt::format("Churn of {} timers, each", count),
               [=] { return churn<TaktTimers>(count); },
               {{"std::priority_queue", [=] { return churn<HeapTimers>(count); }}});
  }
  table.race("A step with 10000 named timers", named_timers, {{"a scanned map", scanned_map}});
  table.race("Save and restore with 1000 timers", snapshots, {{"memcpy of 64 KB, twice", copies}});
}

}  // namespace takt::bench
