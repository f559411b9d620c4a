#pragma once

#include <cstdint>
#include <queue>
#include <vector>

namespace takt::bench {

/// The usual hand-written timers: a `std::priority_queue` with lazy cancelling, in takt's order.
class HeapTimers {
 public:
  struct Id {
    std::uint32_t slot;
    std::uint32_t generation;
  };

  Id add(double seconds, bool repeats, std::uint64_t payload) {
    if (free_.empty()) {
      free_.push_back(static_cast<std::uint32_t>(slots_.size()));
      slots_.emplace_back();
    }
    const std::uint32_t slot = free_.back();
    free_.pop_back();
    const auto length = static_cast<std::int64_t>(seconds * 1e9);
    slots_[slot].period = repeats ? length : 0;
    slots_[slot].payload = payload;
    push(slot, length);
    return {slot, slots_[slot].generation};
  }
  void cancel(Id id) {
    if (slots_[id.slot].generation == id.generation) release(id.slot);
  }
  void reschedule(Id id, double seconds) {
    if (slots_[id.slot].generation != id.generation) return;
    push(id.slot, static_cast<std::int64_t>(seconds * 1e9));
  }

  /// One step at 60 Hz. Gives the payloads that fired.
  const std::vector<std::uint64_t>& step() {
    now_ += 16'666'667;
    fired_.clear();
    while (!heap_.empty() && heap_.top().deadline <= now_) {
      Entry entry = heap_.top();
      heap_.pop();
      const Slot& slot = slots_[entry.slot];
      if (slot.order != entry.order) continue;
      fired_.push_back(slot.payload);
      entry.deadline += slot.period;
      slot.period == 0 ? release(entry.slot) : heap_.push(entry);
    }
    return fired_;
  }

 private:
  struct Slot {
    std::int64_t period;
    std::uint64_t payload;
    std::uint32_t order;  // of its live entry, or 0
    std::uint32_t generation;
  };
  struct Entry {
    std::int64_t deadline;
    std::uint32_t order;
    std::uint32_t slot;

    bool operator<(const Entry& other) const {
      return deadline != other.deadline ? deadline > other.deadline : order > other.order;
    }
  };

  void push(std::uint32_t slot, std::int64_t length) {
    slots_[slot].order = ++last_order_;
    heap_.push({now_ + length, last_order_, slot});
  }
  void release(std::uint32_t slot) {
    slots_[slot].order = 0;
    ++slots_[slot].generation;
    free_.push_back(slot);
  }

  std::priority_queue<Entry> heap_;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_;
  std::vector<std::uint64_t> fired_;
  std::int64_t now_ = 0;
  std::uint32_t last_order_ = 0;
};

}  // namespace takt::bench
