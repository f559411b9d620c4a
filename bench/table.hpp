#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace takt::bench {

/// Does a round of work, and gives how many units of it were done.
using Work = std::function<double()>;

struct Contender {
  std::string name;
  /// Sets up, untimed, and gives the work.
  std::function<Work()> prepare;
};

/// Prints rows of takt beside its peers. Google Benchmark runs each case to its end before the
/// next, so it cannot take turns between them, which is what makes a ratio steady on a busy
/// machine.
class Table {
 public:
  /// Only rows whose title has `filter` in it are run.
  explicit Table(std::string filter) : filter_(std::move(filter)) {}

  static void print_heading();

  [[nodiscard]] bool wants(std::string_view title) const;
  /// Times each in turns, and prints the median nanoseconds a unit.
  void race(std::string_view title, const std::function<Work()>& takt,
            const std::vector<Contender>& peers = {}) const;
  /// Figures that were measured some other way. Less is better.
  static void print(std::string_view title, std::string_view unit, double takt,
                    std::string_view peer = {}, double peers = 0);

 private:
  std::string filter_;
};

/// Inside a `Work`: its time does not count.
void untimed(const std::function<void()>& wait);

/// Stops the compiler from dropping the work that gave `value`.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "r,m"(value) : "memory");
}

void add_timer_rows(const Table& table);
void add_frame_rows(const Table& table);
void add_feature_rows(const Table& table);
void add_network_rows(const Table& table);
void add_shape_rows(const Table& table);
void add_steadiness_rows(const Table& table);
/// Each frame's error with smoothing and without, for steadiness.gnuplot.
void print_steadiness_trace();

}  // namespace takt::bench
