#include "schedule/timer_set.hpp"

#include <utility>

namespace takt::detail {

Slot TimerSet::add(unsigned lane, Ticks deadline, Ticks period, std::uint64_t payload) {
  Slot slot = first_vacant;
  if (slot != no_slot) {
    first_vacant = static_cast<Slot>(nodes[slot].payload);
  } else {
    if (nodes.size() >= max_timers) return no_slot;
    slot = static_cast<Slot>(nodes.size());
    nodes.emplace_back().generation = 1;
  }
  TimerNode& node = nodes[slot];
  node.set_deadline(deadline);
  node.period_ns = period.ns;
  node.period_fraction = period.fraction;
  node.order = next_order++;
  node.payload = payload;
  node.lane = lane % 4;
  node.named = node.loops = node.calls = node.grouped = false;
  node.skips_missed = id_tag == local_tag;
  ++count;
  return slot;
}

void TimerSet::set_callback(Slot slot, Callback callback) {
  if (slot >= callbacks.size()) callbacks.resize(slot + 1);
  callbacks[slot] = std::move(callback);
  nodes[slot].calls = true;
}

Slot TimerSet::find(std::string_view name, bool is_loop) const {
  if (!is_loop) return names.find(name);
  const auto loop = loops.find(name);
  return loop == NameMap<Loop>::none ? no_slot : loops[loop].slot;
}

void TimerSet::erase(Slot slot) {
  stop_waiting(slot);
  TimerNode& node = nodes[slot];
  if (node.named) names.detach(static_cast<TimerNames::Index>(node.payload));
  if (node.loops) loops.erase(static_cast<NameMap<Loop>::Index>(node.payload));
  if (node.lane == TimerNode::local_lane) locals.leave(slot);
  if (node.grouped) {
    groups.leave(slot);
    owners.leave(slot);
  }
  const Callback callback = node.calls ? std::move(callbacks[slot]) : Callback{};
  if (node.place != TimerNode::spent) --count;
  node.place = TimerNode::vacant;
  // A slot that has used up its generations is retired, so no id is ever given twice.
  if (++node.generation != 0) node.payload = std::exchange(first_vacant, slot);
}

}  // namespace takt::detail
