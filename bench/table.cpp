#include "table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

namespace takt::bench {
namespace {

constexpr std::size_t turns = 9;

using Clock = std::chrono::steady_clock;
Clock::duration waited;

double nanoseconds_a_unit(const Work& work) {
  const Clock::time_point start = Clock::now();
  std::chrono::duration<double, std::nano> spent{};
  double units = 0;
  waited = {};
  while (spent < std::chrono::milliseconds(30) || units == 0) {
    units += work();
    spent = Clock::now() - start;
  }
  return (spent - waited).count() / units;
}

}  // namespace

void untimed(const std::function<void()>& wait) {
  const Clock::time_point start = Clock::now();
  wait();
  waited += Clock::now() - start;
}

void Table::print_heading() {
  fmt::print("| {:<58} | {:>13} | {:<27} | {:>13} | {:>7} |\n", "What", "takt", "Peer", "Its cost",
             "Ratio");
  fmt::print("|{:-<60}|{:->15}|{:-<29}|{:->15}|{:->9}|\n", "", ":", "", ":", ":");
}

bool Table::wants(std::string_view title) const { return title.find(filter_) != std::string::npos; }

void Table::race(std::string_view title, const std::function<Work()>& takt,
                 const std::vector<Contender>& peers) const {
  if (!wants(title)) return;
  std::vector<Work> works{takt()};
  for (const Contender& peer : peers) works.push_back(peer.prepare());
  std::vector<std::vector<double>> times(works.size());
  for (std::size_t turn = 0; turn < turns; ++turn) {
    for (std::size_t i = 0; i < works.size(); ++i) times[i].push_back(nanoseconds_a_unit(works[i]));
  }
  for (std::vector<double>& list : times) std::sort(list.begin(), list.end());
  if (peers.empty()) print(title, "ns", times[0][turns / 2]);
  for (std::size_t i = 0; i < peers.size(); ++i) {
    print(i == 0 ? title : "", "ns", times[0][turns / 2], peers[i].name, times[i + 1][turns / 2]);
  }
}

void Table::print(std::string_view title, std::string_view unit, double takt, std::string_view peer,
                  double peers) {
  const auto figure = [&](double value) {
    return fmt::format("{:.{}f} {}", value, value < 10 ? 2 : value < 100 ? 1 : 0, unit);
  };
  fmt::print("| {:<58} | {:>13} | {:<27} | {:>13} | {:>7} |\n", title, figure(takt), peer,
             peer.empty() ? "" : figure(peers),
             peer.empty() || takt == 0 ? "" : fmt::format("{:.2f}×", peers / takt));
  std::fflush(stdout);
}

}  // namespace takt::bench
