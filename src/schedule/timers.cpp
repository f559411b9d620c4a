#include "schedule/timers.hpp"

namespace takt::detail {

// The usual clock is written out so that it compiles with a constant.
Timers::Ref Timers::add(When when, Duration time, Clock clock, std::uint64_t payload) {
  if (clock == Clock::Game) [[likely]]
    return add_on(Clock::Game, when, time, payload);
  return add_on(clock, when, time, payload);
}

inline Timers::Ref Timers::add_on(Clock clock, When when, Duration time, std::uint64_t payload) {
  const char* call = when == When::After ? "after" : when == When::Every ? "every" : "at";
  TimerSet& set = clock == Clock::Real ? real : stepped;
  if (!log.accepts(call, time.seconds)) return {&set, no_slot};

  const unsigned lane = clock > Clock::Real ? TimerNode::local_lane : clock == Clock::Step ? 1 : 0;
  const LocalClocks::Index local_clock =
      lane == TimerNode::local_lane ? clocks.game.locals.find(clock) : 0;
  if (local_clock == LocalClocks::none) {
    log.refuse(call, time.seconds, "its local clock is not alive");
    return {&set, no_slot};
  }
  const ClockState& state = clocks.state(clock);
  Ticks period;
  Ticks deadline;
  if (when == When::Every) {
    period = state.period(time.seconds);
    deadline = now_on(state) + period;
  } else if (when == When::After) {
    deadline = now_on(state) + state.length(time.seconds);
  } else if (shown_clocks && clock < Clock::Real) {
    const ClockState& shown = shown_clocks->state(clock);
    deadline = since(shown.now, state.now + shown.reading(time.seconds));
  } else {
    deadline = state.reading(time.seconds);
  }
  const Slot slot = set.add(lane, deadline, period, payload);
  if (slot == no_slot) {
    log.refuse(call, time.seconds, "there are max_timers timers already");
  } else {
    if (lane == TimerNode::local_lane) set.locals.join(slot, local_clock);
    set.wait(slot, lane);
  }
  return {&set, slot};
}

Callback Timers::make_way(Ref old) {
  if (!old) return {};
  Callback callback = old.node().calls ? old.set->callbacks[old.slot] : Callback{};
  old.set->erase(old.slot);
  return callback;
}

std::size_t Timers::erase_members(TimerGroups TimerSet::*kind, std::string_view given) {
  std::string name = std::move(spare_name_);
  name = given;  // which a callback's captures may own
  std::size_t erased = 0;
  for (TimerSet* set : {&stepped, &real}) {
    const TimerGroups& groups = set->*kind;
    for (Slot slot = groups.newest(name); slot != no_slot; slot = groups.newest(name)) {
      if (set->nodes[slot].place != TimerNode::spent) ++erased;
      set->erase(slot);
    }
  }
  spare_name_ = std::move(name);
  tidy();
  return erased;
}

// Callbacks go last, since what they captured may do anything as it goes.
void Timers::destroy_clock(Clock clock) {
  LocalClocks& all = clocks.game.locals;
  if (all.find(clock) == LocalClocks::none) return;
  const std::shared_ptr<Timers> alive = self.lock();
  std::vector<Callback> held = std::move(spare_held_);
  all.list_by_level(all.find(clock), doomed_);
  // In order of number, so that nothing depends on the order of joining.
  spare_slots_.clear();
  for (const LocalClocks::Index index : doomed_) {
    for (Slot slot = stepped.locals.first_of(index); slot != no_slot;
         slot = stepped.locals.next_after(slot))
      spare_slots_.push_back(slot);
  }
  std::sort(spare_slots_.begin(), spare_slots_.end());
  for (const Slot slot : spare_slots_) held.push_back(make_way({&stepped, slot}));
  for (auto index = doomed_.rbegin(); index != doomed_.rend(); ++index) {
    stepped.locals.forget(*index);
    all.erase(*index);
  }
  held.clear();
  spare_held_ = std::move(held);
  tidy();
}

// In both, the callbacks that are replaced go last, since their captures may call back in.
void Timers::save(TimerSet& copy) {
  spare_callbacks_.swap(copy.callbacks);
  copy = stepped;
  spare_callbacks_.clear();
}

void Timers::restore(const TimerSet& copy) {
  spare_callbacks_.swap(stepped.callbacks);
  std::swap(spare_names_, stepped.names);
  std::swap(spare_loops_, stepped.loops);
  stepped = copy;
  stepped.loops.for_each([this](auto index) {
    const auto live = spare_loops_.find(stepped.loops.name(index));
    if (live == NameMap<Loop>::none) return;
    stepped.loops[index].last_duration = spare_loops_[live].last_duration;
    stepped.loops[index].average_duration = spare_loops_[live].average_duration;
  });
  stepped.names.take_frame_from(spare_names_, views_);
  spare_callbacks_.clear();
}

void Timers::take_names_back() {
  for (Slot slot = 0; slot < real.nodes.size(); ++slot) {
    const TimerNode& node = real.nodes[slot];
    if (node.place == TimerNode::vacant || !(node.named || node.loops)) continue;
    const auto index = static_cast<std::uint32_t>(node.payload);
    if (stepped.find(node.loops ? real.loops.name(index) : real.names.name(index), node.loops) !=
        no_slot)
      spare_callbacks_.push_back(make_way({&real, slot}));
  }
  spare_callbacks_.clear();
}

void Timers::erase_all() {
  is_erasing_all_ = true;  // for good, since the context is ending
  for (TimerSet* set : {&stepped, &real}) {
    for (Slot slot = 0; slot < set->callbacks.size(); ++slot) {
      if (set->callbacks[slot]) set->erase(slot);
    }
  }
}

}  // namespace takt::detail
