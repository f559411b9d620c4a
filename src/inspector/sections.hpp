#pragma once

#include <vector>

#include "takt/context.hpp"

namespace takt::inspector {

void draw_frames(const Time& time);
void draw_clocks(const Time& time);
void draw_network(const NetworkGame& game);
void draw_tasks(const Tasks& tasks);

/// Long lists are read a few times a second, and not in every frame.
template <class Item>
class Listing {
 public:
  template <class Read>
  const std::vector<Item>& items(const Time& time, Read read) {
    const double now = time.real_elapsed();
    if (items_.size() < 200 || now >= read_at_ + 0.25) {
      items_ = read();
      read_at_ = now;
    }
    return items_;
  }

 private:
  std::vector<Item> items_;
  double read_at_ = 0;
};

void draw_timers(const Time& time, Listing<TimerInfo>& listing);
void draw_loops(const Context& ctx, Listing<LoopStats>& listing);

}  // namespace takt::inspector
