#pragma once

#include <array>
#include <vector>

#include "schedule/local_timers.hpp"
#include "schedule/timer_groups.hpp"
#include "schedule/timer_names.hpp"
#include "schedule/timer_node.hpp"
#include "schedule/wheel.hpp"
#include "takt/schedule/callback.hpp"

namespace takt::detail {

/// What a loop has beside its timer.
struct Loop {
  Slot slot = no_slot;
  std::uint64_t ticks = 0;
  // Wall seconds, which are no part of the state.
  double last_duration = 0;
  double average_duration = 0;
};

/// Timers as a value that can be copied. The set of the game, step and local clocks is state; that
/// of the real clock is local to a run, and so cannot disturb its ids.
struct TimerSet {
  explicit TimerSet(bool is_local) : id_tag(is_local ? local_tag : 0) {}

  static constexpr std::uint64_t local_tag = std::uint64_t{1} << (slot_bits + generation_bits);

  [[nodiscard]] TimerId id_of(Slot slot) const {
    return {id_tag | std::uint64_t{nodes[slot].generation} << slot_bits | slot};
  }
  /// `no_slot` for a stale id. A spent timer is still found.
  [[nodiscard]] Slot find(TimerId id) const {
    const Slot slot = static_cast<Slot>(id.value) & no_slot;
    const bool live =
        slot < nodes.size() && id_of(slot) == id && nodes[slot].place != TimerNode::vacant;
    return live ? slot : no_slot;
  }

  /// A timer with no name or callback, for the caller to make `wait`; `no_slot` if the set is full.
  Slot add(unsigned lane, Ticks deadline, Ticks period, std::uint64_t payload);
  void set_callback(Slot slot, Callback callback);
  /// `no_slot` if there is no such timer or loop.
  [[nodiscard]] Slot find(std::string_view name, bool is_loop) const;

  void wait(Slot slot) {
    TimerNode& node = nodes[slot];
    if (node.lane != TimerNode::local_lane) return wheels[node.lane].insert(nodes, slot);
    node.place = TimerNode::nested;
    locals.insert(slot, node.deadline_ns);
  }
  /// Takes it out of its wheel if it is in one. The caller gives it its next place.
  void stop_waiting(Slot slot) {
    if (nodes[slot].place > TimerNode::nested) return wheels[nodes[slot].lane].remove(nodes, slot);
    if (nodes[slot].place == TimerNode::nested) locals.remove(slot);
  }
  /// Ends a timer. Its callback's captures are destroyed last, and may call back in.
  void erase(Slot slot);

  std::uint64_t id_tag;
  TimerNodes nodes;
  Slot first_vacant = no_slot;
  std::size_t count = 0;
  std::uint64_t next_order = 0;
  std::array<Wheel, 2> wheels;
  LocalTimers locals;
  std::vector<Callback> callbacks;  ///< By slot, as far as needed.
  TimerNames names;
  NameMap<Loop> loops;
  TimerGroups groups;
  TimerGroups owners;
};

}  // namespace takt::detail
