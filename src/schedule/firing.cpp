// The part of `Timers` that fires what is due.

#include "schedule/timers.hpp"
#include "support/scope_exit.hpp"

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

void Timers::fire_real_timers() {
  const ClockState& clock = clocks.real.state;
  if (collect(real, 0, clock)) fire_collected(real, clock, clock);
}

void Timers::fire_stepped_timers() {
  firing_steps_ = true;
  const ScopeExit end([this] { firing_steps_ = false; });

  // All are collected before any fires, so what a callback schedules waits for the next step.
  const GameClock& game = clocks.game;
  const bool game_due = collect(stepped, 0, game.game_clock);
  const bool step_due = collect(stepped, 1, game.steps_clock);
  const bool local_due = game.locals.end() > 0 && collect_local();
  if (game_due || step_due || local_due) fire_collected(stepped, game.game_clock, game.steps_clock);
}

bool Timers::collect(TimerSet& set, unsigned lane, const ClockState& clock) {
  Wheel& wheel = set.wheels[lane];
  if (!wheel.may_have_due(clock.now.ns) || clock.last_advance == Ticks{}) return false;
  return due_[lane].fill(wheel, set.nodes, clock.now.ns);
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
  bool is_done = false;
  const ScopeExit end([&] { is_done ? void() : put_back(set); });
  if (due_[1].front(set.nodes) != no_slot) fire_with_second(set, first, second);
  DueList& list = due_[0];
  const Ticks now = first.now;
  for (;;) {
    fire_cells(set, now);
    const Slot slot = list.front(set.nodes);
    if (slot == no_slot) break;
    fire_front(set, list, slot, reading_for(set, slot, first).now);
  }
  is_done = true;
}

void Timers::fire_cells(TimerSet& set, Ticks now) {
  due_[0].pop_cells(set.nodes, [&](Slot slot, TimerNode& node) TAKT_HOT_LAMBDA {
    return fire(set, due_[0], set.wheels.data(), slot, node, now);
  });
}

void Timers::fire_front(TimerSet& set, DueList& list, Slot slot, Ticks now) {
  list.pop(set.nodes, slot);
  TimerNode& node = set.nodes[slot];
  fire(set, list, node.place == TimerNode::due ? nullptr : &set.wheels[node.lane], slot, node, now);
}

// Until the second list is through.
void Timers::fire_with_second(TimerSet& set, const ClockState& first, const ClockState& second) {
  for (Slot b = due_[1].front(set.nodes); b != no_slot; b = due_[1].front(set.nodes)) {
    const Slot a = due_[0].front(set.nodes);
    const bool is_a = a != no_slot &&
                      fires_before(set.nodes[a], reading_for(set, a, first), set.nodes[b], second);
    fire_front(set, due_[is_a ? 0 : 1], is_a ? a : b,
               is_a ? reading_for(set, a, first).now : second.now);
  }
}

// A callback has thrown. The rest fire in the next step.
void Timers::put_back(TimerSet& set) {
  for (DueList& list : due_) {
    for (Slot slot = list.front(set.nodes); slot != no_slot; slot = list.front(set.nodes)) {
      list.pop(set.nodes, slot);
      set.stop_waiting(slot);
      set.wait(slot);
    }
  }
}

void Timers::repeat(TimerSet& set, DueList& list, Slot slot, Ticks now) {
  // Nested scales multiply without limit, so a timer of theirs skips what is more than the game's
  // longest step.
  constexpr Ticks longest_step{static_cast<std::int64_t>(max_scale / min_step_rate * 1e9)};
  TimerNode& node = set.nodes[slot];
  const bool is_local = node.lane == TimerNode::local_lane;
  if (node.skips_missed || is_local)
    node.set_deadline(
        next_beat(node.deadline(), node.period(), node.skips_missed ? now : now - longest_step));
  set.stop_waiting(slot);
  if (!now.reached(node.deadline())) return set.wait(slot);
  node.place = TimerNode::due;
  list.add(set.nodes, slot, is_local ? game_deadline(slot) : node.deadline_ns);
}

inline bool Timers::fire(TimerSet& set, DueList& list, Wheel* wheel, Slot slot, TimerNode& node,
                         Ticks now) {
  const Ticks deadline = node.deadline();
  const auto firing = [&](std::uint64_t payload) TAKT_HOT_LAMBDA {
    const double late = now.ns > deadline.ns ? (now - deadline).seconds() : 0;
    return Firing{set.id_of(slot, node), payload, late};
  };

  const bool repeats = node.period_ns != 0;
  bool is_alone = true;
  if (repeats) {
    const Ticks next = deadline + node.period();
    node.set_deadline(next);
    set.hash.touch(slot);
    is_alone = wheel && !now.reached(next);
    if (is_alone) [[likely]] {
      wheel->insert_again(next.ns, slot);
    } else {
      repeat(set, list, slot, now);
    }
  }

  if (node.named)
    set.names.count_firing(static_cast<TimerNames::Index>(node.payload), views_, !rerun_start_);
  if (node.calls) return call(set, list, slot, firing(0)), false;
  if (!node.named) {
    firings_.emplace_back() = firing(node.payload);
  }
  if (!repeats) set.erase(slot);
  return is_alone;
}

void Timers::call(TimerSet& set, const DueList& list, Slot slot, const Firing& firing) {
  // A callback is two reads away, so each is fetched some firings before the next.
  if (const Slot later = list.peek(12); later < set.callbacks.size())
    prefetch(&set.callbacks[later], &set.callbacks[later]);
  if (const Slot soon = list.peek(5); soon < set.callbacks.size() && set.callbacks[soon])
    prefetch(set.callbacks[soon].cell(), &set.callbacks[soon].cell()->users);
  const Callback callback = set.callbacks[slot];  // it may cancel its own timer
  if (set.nodes[slot].period_ns != 0) return callback(firing);

  set.stop_waiting(slot);
  set.nodes[slot].place = TimerNode::spent;
  --set.count;
  const ScopeExit finish([&] {
    if (set.nodes[slot].place == TimerNode::spent) set.erase(slot);
  });
  callback(firing);
}

}  // namespace takt::detail
