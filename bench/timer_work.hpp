#pragma once

// The work that every kind of timer is given.

#include <algorithm>
#include <cmath>
#include <memory>
#include <random>
#include <stdexcept>
#include <takt/takt.hpp>

#include "table.hpp"

namespace takt::bench {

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

inline std::uint64_t payload_of(std::uint64_t payload) { return payload; }
inline std::uint64_t payload_of(const Firing& firing) { return firing.payload; }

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

// By ratio, many more are short. In whole steps, as people write them, deadlines tie.
enum class Spread : std::uint8_t { Evenly, ByRatio, InWholeSteps };

// From one step to 60 s.
inline std::vector<double> random_lengths(std::size_t count, Spread spread = Spread::Evenly) {
  std::mt19937_64 random(count);
  std::vector<double> lengths(count);
  for (double& length : lengths) {
    const double share = std::uniform_real_distribution<double>()(random);
    const double steps = spread == Spread::Evenly ? 1 + 3599 * share : std::pow(3600, share);
    length = (spread == Spread::InWholeSteps ? std::round(steps) : steps) / 60;
  }
  return lengths;
}

// Until every timer has fired, unless that would take minutes.
inline int warm_up_steps(std::size_t count, Spread spread) {
  return spread != Spread::Evenly && count > 100'000 ? 20 : 3600;
}

template <class Timers>
Work repeating(std::size_t count, Spread spread) {
  const auto timers = std::make_shared<Timers>();
  for (const double period : random_lengths(count, spread)) timers->add(period, true, 1);
  run_steps(*timers, static_cast<std::size_t>(warm_up_steps(count, spread)));
  return [=] { return run_steps(*timers, 1 + 100'000 / count); };
}

// Each timer is scheduled, then cancelled, rescheduled or left alone, and all run to their end.
template <class Timers>
Work churn(std::size_t count) {
  std::vector<std::size_t> order(count);
  for (std::size_t i = 0; i < count; ++i) order[i] = i;
  std::shuffle(order.begin(), order.end(), std::mt19937_64(1));
  const auto timers = std::make_shared<Timers>();
  return
      [=, delays = random_lengths(count), ids = std::vector<typename Timers::Id>(count)]() mutable {
        for (std::size_t i = 0; i < count; ++i) ids[i] = timers->add(delays[i], false, i);
        for (std::size_t i = 0; i < count / 3; ++i) {
          timers->cancel(ids[order[2 * i]]);
          timers->reschedule(ids[order[2 * i + 1]], delays[i]);
        }
        if constexpr (requires { timers->run_to_end(); }) {
          if (timers->run_to_end() != count - count / 3) throw std::logic_error("a timer was lost");
        } else {
          const auto uncancelled = count - count / 3;
          if (run_steps(*timers, 3601) != static_cast<double>(uncancelled))
            throw std::logic_error("a timer was lost");
        }
        return static_cast<double>(count);
      };
}

}  // namespace takt::bench
