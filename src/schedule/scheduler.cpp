#include "takt/schedule/scheduler.hpp"

#include <algorithm>

#include "schedule/timers.hpp"

namespace takt {
namespace {

using detail::no_slot;
using detail::Ticks;
using detail::TimerNode;
using detail::Timers;
using detail::TimerSet;

TAKT_HOT Timers::Ref find_scheduled(Timers& timers, TimerId id) {
  Timers::Ref timer = timers.find(id);
  if (timer && timer.node().place == TimerNode::spent) timer.slot = no_slot;
  return timer;
}

Ticks time_left(const Timers& timers, Timers::Ref timer) {
  const TimerNode& node = timer.node();
  if (node.place == TimerNode::paused) return node.deadline();
  return detail::since(timers.now_on(timers.clock_of(timer)), node.deadline());
}

std::size_t count_waiting(const Timers& timers, Clock clock) {
  const TimerSet& set = clock == Clock::Real ? timers.real : timers.stepped;
  if (clock == Clock::Game) return set.wheels[0].size() + set.locals.size();
  if (clock <= Clock::Real) return set.wheels[clock == Clock::Step ? 1 : 0].size();
  std::size_t count = 0;
  for (auto slot = set.locals.first_of(timers.clocks.game.locals.find(clock)); slot != no_slot;
       slot = set.locals.next_after(slot)) {
    if (set.nodes[slot].place == TimerNode::nested) ++count;
  }
  return count;
}

/// Calls `visit(timers, set)` for the game's sets and the mods'.
template <class Visit>
void for_each_set(const Timers& own, Visit visit) {
  for (const Timers* timers : std::array<const Timers*, 2>{&own, own.other}) {
    if (timers) visit(*timers, timers->stepped), visit(*timers, timers->real);
  }
}

}  // namespace

Scheduler::Scheduler(Timers& timers) : timers_(timers), pool_(*timers.pool) {}

TimerId Scheduler::after(Duration delay, std::uint64_t payload, Clock clock) {
  return timers_.add(When::After, delay, clock, payload).id();
}

TimerId Scheduler::every(Duration period, std::uint64_t payload, Clock clock) {
  return timers_.add(When::Every, period, clock, payload).id();
}

TimerId Scheduler::at(Duration time, std::uint64_t payload, Clock clock) {
  return timers_.add(When::At, time, clock, payload).id();
}

TimerId Scheduler::add(When when, Duration time, Clock clock, detail::Callback callback) {
  const Timers::Ref timer = timers_.add(when, time, clock, 0);
  if (timer) timer.set->set_callback(timer.slot, std::move(callback));
  return timer.id();
}

TimerId Scheduler::add(When when, Duration time, Clock clock, std::string_view name,
                       detail::Callback callback) {
  const Timers::Ref timer = timers_.add(when, time, clock, 0);
  if (!timer) return {};
  const detail::Callback replaced = Timers::make_way(timers_.find(name, false));
  timer.node().payload = timer.set->names.attach(name, timer.slot);
  timer.node().named = true;
  if (callback) timer.set->set_callback(timer.slot, std::move(callback));
  return timer.id();
}

int Scheduler::fired_count(std::string_view name) const {
  return (timers_.other && !timers_.knows(name) ? *timers_.other : timers_).fired_count(name);
}

TimerId Scheduler::find(std::string_view name) const {
  const TimerId id = timers_.find(name, false).id();
  return id || !timers_.other ? id : timers_.other->find(name, false).id();
}

std::span<const Firing> Scheduler::firings() const { return timers_.firings(); }

bool Scheduler::cancel(TimerId id) {
  Timers& timers = timers_.home_of(id);
  const Timers::Ref timer = find_scheduled(timers, id);
  if (!timer) return false;
  timer.set->erase(timer.slot);
  timers.tidy();
  return true;
}

bool Scheduler::is_scheduled(TimerId id) const {
  Timers& timers = timers_.home_of(id);
  return static_cast<bool>(find_scheduled(timers, id));
}

std::optional<double> Scheduler::remaining(TimerId id) const {
  Timers& timers = timers_.home_of(id);
  const Timers::Ref timer = find_scheduled(timers, id);
  if (!timer) return std::nullopt;
  return time_left(timers, timer).seconds();
}

bool Scheduler::reschedule(TimerId id, Duration delay) {
  Timers& timers = timers_.home_of(id);
  const Timers::Ref timer = timers.find(id);
  if (!timers.log.accepts("reschedule", delay.seconds) || !timer) return false;
  TimerNode& node = timer.node();
  const detail::ClockState& clock = timers.clock_of(timer);
  const Ticks length = clock.length(delay.seconds);
  node.order = timer.set->next_order++;
  timer.set->hash.touch(timer.slot);
  if (node.place == TimerNode::paused) {
    node.set_deadline(length);
    return true;
  }
  if (node.place == TimerNode::spent) ++timer.set->count;
  timer.set->stop_waiting(timer.slot);
  node.set_deadline(timers.now_on(clock) + length);
  timer.set->wait(timer.slot);
  return true;
}

bool Scheduler::pause_timer(TimerId id) {
  Timers& timers = timers_.home_of(id);
  const Timers::Ref timer = find_scheduled(timers, id);
  if (!timer) return false;
  timer.node().set_deadline(time_left(timers, timer));
  timer.set->stop_waiting(timer.slot);
  timer.node().place = TimerNode::paused;
  return true;
}

bool Scheduler::resume_timer(TimerId id) {
  Timers& timers = timers_.home_of(id);
  const Timers::Ref timer = find_scheduled(timers, id);
  if (timer && timer.node().place == TimerNode::paused) {
    timer.node().set_deadline(timers.now_on(timers.clock_of(timer)) + timer.node().deadline());
    timer.set->wait(timer.slot);
  }
  return static_cast<bool>(timer);
}

bool Scheduler::set_group(TimerId id, std::string_view group) {
  Timers& timers = timers_.home_of(id);
  const Timers::Ref timer = find_scheduled(timers, id);
  if (!timer) return false;
  timer.set->groups.join(timer.slot, group);
  timer.set->hash.touch(timer.slot);
  timer.node().grouped = true;
  return true;
}

bool Scheduler::set_owner(TimerId id, Owner& owner) {
  Timers& timers = timers_.home_of(id);
  const Timers::Ref timer = find_scheduled(timers, id);
  const auto name = timer ? timers.adopt_or_log(owner) : std::nullopt;
  if (!name) return false;
  timers.tie(*timer.set, timer.slot, *name);
  return true;
}

std::size_t Scheduler::cancel_group(std::string_view group) {
  const std::size_t erased = timers_.erase_members(&TimerSet::groups, group);
  return erased > 0 || !timers_.other ? erased
                                      : timers_.other->erase_members(&TimerSet::groups, group);
}

std::size_t Scheduler::timers_waiting_for(Clock clock) const {
  return count_waiting(timers_, clock) + (timers_.other ? count_waiting(*timers_.other, clock) : 0);
}

std::vector<TimerInfo> Scheduler::soonest_timers(std::size_t most) const {
  struct Entry {
    bool is_paused;
    Ticks left;
    std::uint64_t id;
    auto operator<=>(const Entry&) const = default;
  };
  std::vector<Entry> heap;  // the latest on top
  for_each_set(timers_, [&](const Timers& timers, const TimerSet& set) {
    for (detail::Slot slot = 0; slot < set.nodes.size() && most > 0; ++slot) {
      const TimerNode& node = set.nodes[slot];
      if (node.place <= TimerNode::spent) continue;
      const bool is_paused = node.place == TimerNode::paused;
      const Ticks now =
          is_paused ? Ticks{} : timers.clocks.state(timers.which_clock(set, slot)).now;
      const Entry entry{is_paused, detail::since(now, node.deadline()), set.id_of(slot).value};
      if (heap.size() == most) {
        if (heap.front() < entry) continue;
        std::pop_heap(heap.begin(), heap.end());
        heap.pop_back();
      }
      heap.push_back(entry);
      std::push_heap(heap.begin(), heap.end());
    }
  });
  std::sort_heap(heap.begin(), heap.end());

  std::vector<TimerInfo> soonest;
  for (const Entry& entry : heap) {
    Timers& timers = timers_.home_of({entry.id});
    const Timers::Ref timer = timers.find({entry.id});
    const TimerNode& node = timer.node();
    const auto index = static_cast<std::uint32_t>(node.payload);
    soonest.push_back({timer.id(),
                       node.named   ? timer.set->names.name(index)
                       : node.loops ? timer.set->loops.name(index)
                                    : "",
                       node.named || node.calls ? std::nullopt : std::optional(node.payload),
                       timers.which_clock(*timer.set, timer.slot), entry.left.seconds(),
                       node.period().seconds(), entry.is_paused, node.loops != 0});
  }
  return soonest;
}

std::size_t Scheduler::timer_count() const {
  std::size_t count = 0;
  for_each_set(timers_, [&](const Timers& /*timers*/, const TimerSet& set) { count += set.count; });
  return count;
}

}  // namespace takt
