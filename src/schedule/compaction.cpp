// The part of `Timers` that makes the state small again, once a crowd of timers or local clocks has
// come and gone. Snapshots and saved games take each slot, vacant or not.

#include <algorithm>

#include "schedule/timers.hpp"

namespace takt::detail {
namespace {

/// Gives the timer at `old` the next slot of `to`. `clocks` has the new places of local clocks, if
/// they have moved.
void move_timer(const TimerSet& from, Slot old, TimerSet& to,
                std::span<const LocalClocks::Index> clocks) {
  const auto slot = static_cast<Slot>(to.nodes.size());
  TimerNode& node = to.nodes.emplace_back(from.nodes[old]);
  to.moved_ids.push_back(from.id_of(old).value);
  node.generation = (to.first_generation - 1) % (1U << generation_bits);
  const auto index = static_cast<std::uint32_t>(node.payload);
  if (node.named) node.payload = to.names.attach(from.names.name(index), slot);
  if (node.loops) {
    const auto loop = to.loops.find_or_add(from.loops.name(index));
    node.payload = loop;
    to.loops[loop] = from.loops[index];
    to.loops[loop].slot = slot;
  }
  if (node.calls) to.set_callback(slot, from.callbacks[old]);
  if (node.lane == TimerNode::local_lane) {
    const LocalClocks::Index clock = from.locals.clock_of(old);
    to.locals.join(slot, clocks.empty() ? clock : clocks[clock]);
  }
  if (node.place != TimerNode::paused) to.wait(slot);
}

}  // namespace

void Timers::compact() {
  std::uint32_t highest = stepped.first_generation;
  std::vector<Slot>& live = spare_live_;
  live.clear();
  for (Slot slot = 0; slot < stepped.nodes.size(); ++slot) {
    const TimerNode& node = stepped.nodes[slot];
    highest = std::max<std::uint32_t>(highest, node.generation - 1U);  // a retired one has 0
    if (node.place != TimerNode::vacant) live.push_back(slot);
  }
  // New slots start above every generation so far, so that no id is given twice.
  stepped.is_worn = highest >= TimerSet::max_first_generation - 3;
  if (stepped.is_worn) return;

  std::vector<LocalClocks::Index>& new_clocks = spare_clocks_;
  new_clocks.clear();
  LocalClocks& locals = clocks.game.locals;
  if (!(locals.is_sparse() && locals.compact(new_clocks)) && !stepped.is_sparse()) return;

  const TimerSet empty(stepped.id_tag);
  if (!spare_set_) spare_set_ = std::make_unique<TimerSet>(empty);
  TimerSet& fresh = *spare_set_;
  fresh.first_generation = highest + 3;
  fresh.next_order = stepped.next_order;
  fresh.count = stepped.count;
  std::ranges::sort(live, {}, [&](Slot slot) { return stepped.id_of(slot).value; });
  for (const Slot slot : live) move_timer(stepped, slot, fresh, new_clocks);
  for (const auto kind : {&TimerSet::groups, &TimerSet::owners}) {
    const TimerGroups& old = stepped.*kind;
    for (const Slot oldest : live) {
      for (Slot slot = old.is_oldest(oldest) ? oldest : no_slot; slot != no_slot;
           slot = old.newer(slot))
        (fresh.*kind).join(fresh.find(stepped.id_of(slot)), old.name_of(slot));
    }
  }
  fresh.names.take_views_from(stepped.names, views_);
  // Copies keep both sets' memory for the next crowd.
  stepped = fresh;
  fresh = empty;
}

}  // namespace takt::detail
