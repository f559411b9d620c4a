#include "schedule/timer_set.hpp"

#include <algorithm>
#include <utility>

namespace takt::detail {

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

Slot TimerSet::find_moved(TimerId id) const {
  const auto slot =
      static_cast<Slot>(std::ranges::lower_bound(moved_ids, id.value) - moved_ids.begin());
  return has(slot, id) ? slot : no_slot;
}

void TimerSet::erase_with_extras(Slot slot) {
  const TimerNode& node = nodes[slot];
  if (node.named) names.detach(static_cast<TimerNames::Index>(node.payload));
  if (node.loops) loops.erase(static_cast<NameMap<Loop>::Index>(node.payload));
  if (node.lane == TimerNode::local_lane) locals.leave(slot);
  if (node.grouped) {
    groups.leave(slot);
    owners.leave(slot);
  }
  const Callback callback = node.calls ? std::move(callbacks[slot]) : Callback{};
  vacate(slot);
}

}  // namespace takt::detail
