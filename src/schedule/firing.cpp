// The part of `Timers` that fires what is due.

#include "schedule/scope_exit.hpp"
#include "schedule/timers.hpp"

namespace takt::detail {
namespace {

// Deadlines on two clocks compare by how far before the end of the step they lie, as a share of it.
bool fires_before(const TimerNode& a, const ClockReading& a_clock, const TimerNode& b,
                  const ClockReading& b_clock) {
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
  const ClockState& real = clocks.real.state;
  if (collect(local, 0, real)) fire_collected(local, real, real);
}

void Timers::fire_stepped(bool is_rerun) {
  in_step_ = firing_steps_ = true;
  const ScopeExit end([this] { firing_steps_ = false; });
  if (is_rerun) rerun_start_ = firings_.size();
  // All are collected before any fires, so what a callback schedules waits for the next step.
  const GameClock& game = clocks.game;
  const bool game_due = collect(stepped, 0, game.game_clock);
  const bool step_due = collect(stepped, 1, game.steps_clock);
  const bool local_due = game.locals.end() > 0 && collect_local();
  if (game_due || step_due || local_due) fire_collected(stepped, game.game_clock, game.steps_clock);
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

bool Timers::collect_local() {
  due_local_.clear();
  stepped.locals.take_due(clocks.game, due_local_);
  for (const Slot slot : due_local_) {
    stepped.nodes[slot].place = TimerNode::due;
    due_[0].add(stepped.nodes, slot, game_deadline(slot));
  }
  return !due_local_.empty();
}

std::int64_t Timers::game_deadline(Slot slot) const {
  const ClockState& game = clocks.game.game_clock;
  const ClockReading& own = reading_for(stepped, slot, game);
  const double steps_late =
      since(stepped.nodes[slot].deadline(), own.now).seconds() / own.last_advance.seconds();
  const double late_ns = std::min(steps_late * game.last_advance.seconds() * 1e9, 1e18);
  // A little more than a double's error, so that equal times tie.
  return game.now.ns +
         static_cast<std::int64_t>(std::floor(game.now.fraction * 0x1p-32 - late_ns + 1e-3));
}

inline const ClockReading& Timers::reading_for(const TimerSet& set, Slot slot,
                                               const ClockState& first) const {
  if (set.nodes[slot].lane != TimerNode::local_lane) return first;
  return clocks.game.locals.read(clocks.game, set.locals.clock_of(slot));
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
    if (a != no_slot &&
        fires_before(set.nodes[a], reading_for(set, a, first), set.nodes[b], second)) {
      fire(set, due_[0], a, reading_for(set, a, first).now);
    } else {
      fire(set, due_[1], b, second.now);
    }
  }
  for (Slot a = due_[0].front(set.nodes); a != no_slot; a = due_[0].front(set.nodes)) {
    fire(set, due_[0], a, reading_for(set, a, first).now);
  }
}

void Timers::repeat_in_step(TimerSet& set, DueList& list, Slot slot, Ticks now) {
  TimerNode& node = set.nodes[slot];
  if (node.lane != TimerNode::local_lane) return list.add(set.nodes, slot, node.deadline_ns);
  // Nested scales multiply without limit, so it skips what is more than the game's longest step.
  constexpr Ticks longest_step{static_cast<std::int64_t>(max_scale / min_step_rate * 1e9)};
  node.set_deadline(next_beat(node.deadline(), node.period(), now - longest_step));
  now.reached(node.deadline()) ? list.add(set.nodes, slot, game_deadline(slot)) : set.wait(slot);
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
      repeat_in_step(set, list, slot, now);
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
