// The part of `Timers` that fires what is due.

#include "schedule/scope_exit.hpp"
#include "schedule/timers.hpp"

namespace takt::detail {
namespace {

// Deadlines on two clocks compare by how far before the end of the step they lie, as a share of it.
bool fires_before(const TimerNode& a, const ClockState& a_clock, const TimerNode& b,
                  const ClockState& b_clock) {
  const double a_step = a_clock.last_advance.seconds();
  const double b_step = b_clock.last_advance.seconds();
  const double lead = since(a.deadline(), a_clock.now).seconds() * b_step -
                      since(b.deadline(), b_clock.now).seconds() * a_step;
  const double half_a_nanosecond = 0.5e-9 * std::min(a_step, b_step);
  return std::abs(lead) > half_a_nanosecond ? lead > 0 : a.order < b.order;
}

}  // namespace

void Timers::begin_frame() {
  firings_.erase(firings_.begin(), firings_.begin() + static_cast<std::ptrdiff_t>(step_start_));
  step_start_ = 0;
  frame_start_ = firings_.size();
  stepped.names.clear_frame();
  local.names.clear_frame();
}

void Timers::fire_real() {
  if (collect(local, 0, *clocks_[2])) fire_collected(local, *clocks_[2], *clocks_[2]);
}

void Timers::fire_stepped(bool is_rerun) {
  in_step_ = firing_steps_ = true;
  const ScopeExit end([this] { firing_steps_ = false; });
  if (is_rerun) rerun_start_ = firings_.size();
  // Both are collected before any fires, so what a callback schedules waits for the next step.
  const bool game_due = collect(stepped, 0, *clocks_[0]);
  const bool step_due = collect(stepped, 1, *clocks_[1]);
  if (game_due || step_due) fire_collected(stepped, *clocks_[0], *clocks_[1]);
}

void Timers::end_step() {
  in_step_ = false;
  if (rerun_start_) firings_.resize(*std::exchange(rerun_start_, std::nullopt));
  clear_step_view();
}

void Timers::clear_step_view() {
  step_start_ = firings_.size();
  stepped.names.clear_step();
  local.names.clear_step();
}

bool Timers::collect(TimerSet& set, unsigned lane, const ClockState& clock) {
  Wheel& wheel = set.wheels[lane];
  if (!wheel.may_have_due(clock.now.ns) || clock.last_advance == Ticks{}) return false;
  due_[lane].fill(wheel, set.nodes, clock.now.ns);
  return true;
}

void Timers::fire_collected(TimerSet& set, const ClockState& first, const ClockState& second) {
  // If a callback throws, the rest fire in the next step.
  const ScopeExit put_back([&] {
    for (DueList& list : due_) {
      for (Slot slot = list.front(set.nodes); slot != no_slot; slot = list.front(set.nodes)) {
        list.pop(slot);
        set.wait(slot);
      }
    }
  });

  for (Slot b = due_[1].front(set.nodes); b != no_slot; b = due_[1].front(set.nodes)) {
    const Slot a = due_[0].front(set.nodes);
    if (a != no_slot && fires_before(set.nodes[a], first, set.nodes[b], second)) {
      fire(set, due_[0], a, first.now);
    } else {
      fire(set, due_[1], b, second.now);
    }
  }
  for (Slot a = due_[0].front(set.nodes); a != no_slot; a = due_[0].front(set.nodes)) {
    fire(set, due_[0], a, first.now);
  }
}

inline void Timers::fire(TimerSet& set, DueList& list, Slot slot, Ticks now) {
  list.pop(slot);
  TimerNode& node = set.nodes[slot];
  const Ticks deadline = node.deadline();
  const TimerId id = set.id_of(slot);
  const double late = now.ns > deadline.ns ? (now - deadline).seconds() : 0;
  const bool repeats = node.period_ns != 0;

  if (repeats) {
    Ticks next = deadline + node.period();
    if (node.skips_missed) next = next_beat(next, node.period(), now);
    node.set_deadline(next);
    if (now.reached(next)) {
      list.repeat(set.nodes, slot);
    } else {
      set.wait(slot);
    }
  }
  if (node.named) {
    set.names.count_firing(static_cast<TimerNames::Index>(node.payload), !rerun_start_);
  } else if (!node.calls) {
    // In place: copying a temporary stalls on the stores that made it.
    Firing& firing = firings_.emplace_back();
    firing.id = id;
    firing.payload = node.payload;
    firing.late = late;
  }
  if (node.calls) {
    call(set, slot, {id, 0, late});
  } else if (!repeats) {
    set.erase(slot);
  }
}

void Timers::call(TimerSet& set, Slot slot, const Firing& firing) {
  const Callback callback = set.callbacks[slot];  // it may cancel its own timer
  if (set.nodes[slot].period_ns != 0) return callback(firing);

  set.nodes[slot].place = TimerNode::spent;
  --set.count;
  const ScopeExit finish([&] {
    if (set.nodes[slot].place == TimerNode::spent) set.erase(slot);
  });
  callback(firing);
}

}  // namespace takt::detail
