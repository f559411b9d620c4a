#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "schedule/callback_pool.hpp"
#include "schedule/due_list.hpp"
#include "schedule/owners.hpp"
#include "schedule/timer_set.hpp"
#include "takt/schedule/scheduler.hpp"
#include "time/clocks.hpp"

namespace takt::detail {

/// Schedules and fires the timers of both halves, which share one space of names, groups and
/// owners. It also keeps what steps and frames show of the firings. Mods have a second one.
class Timers {
 public:
  /// A timer, or none if it converts to false.
  struct Ref {
    TimerSet* set;
    Slot slot;

    explicit operator bool() const { return slot != no_slot; }
    [[nodiscard]] TimerNode& node() const { return set->nodes[slot]; }
    [[nodiscard]] TimerId id() const { return slot == no_slot ? TimerId{} : set->id_of(slot); }
  };

  /// `in_step` is the context's own flag. All four must outlive it.
  Timers(const Clocks& all, TimerSet& of_simulation, TimerSet& of_frontend, const bool& in_step)
      : clocks(all), log(all.log), stepped(of_simulation), real(of_frontend), in_step_(in_step) {}

  /// Checks the values, and logs a refusal.
  Ref add(When when, Duration time, Clock clock, std::uint64_t payload);
  [[nodiscard]] bool is_mods() const { return stepped.id_tag != 0; }
  /// The game's or the mods', whichever gave that id.
  [[nodiscard]] TAKT_HOT Timers& home_of(TimerId id) {
    return other && (id.value & TimerSet::mod_tag) != stepped.id_tag ? *other : *this;
  }
  [[nodiscard]] TAKT_HOT Ref find(TimerId id) {
    TimerSet& set = (id.value & TimerSet::real_tag) != 0 ? real : stepped;
    return {&set, set.find(id)};
  }
  [[nodiscard]] Ref find(std::string_view name, bool is_loop) {
    const Slot slot = stepped.find(name, is_loop);
    return slot != no_slot ? Ref{&stepped, slot} : Ref{&real, real.find(name, is_loop)};
  }
  [[nodiscard]] Clock which_clock(const TimerSet& set, Slot slot) const {
    const unsigned lane = set.nodes[slot].lane;
    if (lane == TimerNode::local_lane) return clocks.game.locals.id_of(set.locals.clock_of(slot));
    return &set == &real ? Clock::Real : static_cast<Clock>(lane);
  }
  [[nodiscard]] const ClockState& clock_of(Ref timer) const {
    return clocks.state(which_clock(*timer.set, timer.slot));
  }
  /// What a delay counts from. Real time goes on within a frame, as through a loading screen.
  [[nodiscard]] Ticks now_on(const ClockState& clock) const {
    return &clock == &clocks.real.state ? clocks.real.now() : clock.now;
  }
  /// Ends `old`, if there is one, and gives its callback. Hold that until the timer that replaces
  /// it is complete, since destroying its captures may call back in.
  static Callback make_way(Ref old);
  /// Of the groups or of the owners, on all clocks.
  std::size_t erase_members(TimerGroups TimerSet::*kind, std::string_view given);
  /// Nothing if it belongs to another context.
  std::optional<OwnerName> adopt(Owner& owner);
  std::optional<OwnerName> adopt_or_log(Owner& owner);
  void tie(TimerSet& set, Slot slot, const OwnerName& owner);
  /// Its timers and tasks.
  void end_owned(std::string_view owner);
  /// After a restore: cancels the timers whose owner has ended since `moment`, and gives whether
  /// there were any. An owner that has only been released may get them back.
  bool cancel_for_ended_owners(std::uint64_t moment, bool revives_released);
  /// Ends the jump that `owners` has begun.
  void end_orphans();
  /// Call it where no slot is held. It moves timers, if that makes the state much smaller.
  void tidy() {
    if ((stepped.is_sparse() || clocks.game.locals.is_sparse()) && !stepped.is_worn &&
        !firing_steps_ && !is_erasing_all_) [[unlikely]]
      compact();
  }
  /// With the clocks under it, and all their timers.
  void destroy_clock(Clock clock);
  void erase_all();
  void save(TimerSet& copy);
  /// The frame keeps its firings, and loops keep their costs.
  void restore(const TimerSet& copy);
  /// A name is one timer's. After a restore, real-clock timers give up those that have come back.
  void take_names_back();
  [[nodiscard]] bool is_firing_steps() const { return firing_steps_; }

  /// Starts a frame's view. Real-clock firings that no step has seen stay for the next one.
  void begin_frame() {
    firings_.erase(firings_.begin(), firings_.begin() + static_cast<std::ptrdiff_t>(step_start_));
    step_start_ = 0;
    frame_start_ = firings_.size();
    ++views_.frame;
    stepped.names.tidy(views_);
    real.names.tidy(views_);
  }
  void fire_real() {
    if (real.count > 0) fire_real_timers();
  }
  /// Starts a step's view. The frame does not see the firings of a step that is run again.
  void fire_stepped(bool is_rerun) {
    if (is_rerun) rerun_start_ = firings_.size();
    const GameClock& game = clocks.game;
    if (stepped.wheels[0].may_have_due(game.game_clock.now.ns) ||
        stepped.wheels[1].may_have_due(game.steps_clock.now.ns) || game.locals.end() > 0) {
      fire_stepped_timers();
    }
  }
  /// Unless the game's step `has_run`, the next step shows this one's firings too.
  void end_step(bool has_run) {
    if (rerun_start_) firings_.resize(*std::exchange(rerun_start_, std::nullopt));
    if (has_run) clear_step_view();
  }
  /// Drops the firings that the next step would see.
  void clear_step_view() {
    step_start_ = firings_.size();
    ++views_.step;
  }

  [[nodiscard]] std::span<const Firing> firings() const {
    return std::span(firings_).subspan(in_step_ ? step_start_ : frame_start_);
  }
  [[nodiscard]] bool knows(std::string_view name) const {
    return stepped.names.knows(name) || real.names.knows(name);
  }
  [[nodiscard]] int fired_count(std::string_view name) const {
    return stepped.names.fired_count(name, views_, in_step_) +
           real.names.fired_count(name, views_, in_step_);
  }

  const Clocks& clocks;
  const Log& log;
  std::function<void(std::string_view owner)> on_owner_end;
  CallbackPool::Handle pool{new CallbackPool};
  TimerSet& stepped;  ///< On the game, step and local clocks.
  TimerSet& real;
  /// Shares the life of whatever holds it and its sets, so that an `Owner` can outlive them.
  std::weak_ptr<Timers> self;
  Owners owners;
  Timers* other = nullptr;  ///< The mods', if there are any; or for those, the game's.
  /// For mods: the game's clocks, whose readings they are shown and give to `at`.
  const Clocks* shown_clocks = nullptr;

 private:
  void compact();
  TAKT_HOT Ref add_on(Clock clock, When when, Duration time, std::uint64_t payload);
  bool collect(TimerSet& set, unsigned lane, const ClockState& clock);
  void fire_real_timers();
  void fire_stepped_timers();
  bool collect_local();
  /// Where in game time a local clock's timer falls, which is its place among the due ones.
  [[nodiscard]] std::int64_t game_deadline(Slot slot) const;
  [[nodiscard]] TAKT_HOT const ClockReading& reading_for(const TimerSet& set, Slot slot,
                                                         const ClockState& first) const;
  void fire_collected(TimerSet& set, const ClockState& first, const ClockState& second);
  /// It has left `list`. False if that may have added timers, or added to the list. `wheel` is the
  /// one that it had a cell of, if any.
  TAKT_HOT bool fire(TimerSet& set, DueList& list, Wheel* wheel, Slot slot, TimerNode& node,
                     Ticks now);
  TAKT_COLD void fire_cells(TimerSet& set, Ticks now);
  void fire_front(TimerSet& set, DueList& list, Slot slot, Ticks now);
  void fire_with_second(TimerSet& set, const ClockState& first, const ClockState& second);
  TAKT_COLD void put_back(TimerSet& set);
  /// For one whose next deadline has come too, or that had no cell.
  TAKT_COLD void repeat(TimerSet& set, DueList& list, Slot slot, Ticks now);
  TAKT_COLD static void call(TimerSet& set, const DueList& list, Slot slot, const Firing& firing);

  std::vector<Slot> due_local_;
  std::string spare_name_;
  std::array<DueList, 2> due_;
  std::vector<Firing> firings_;
  std::size_t step_start_ = 0;
  std::size_t frame_start_ = 0;
  TimerNames::Views views_;
  const bool& in_step_;
  bool firing_steps_ = false;
  std::optional<std::size_t> rerun_start_;  // in `firings_`
  bool is_erasing_all_ = false;
  // Kept for their memory.
  std::vector<Callback> spare_callbacks_;
  std::vector<Callback> spare_held_;
  std::vector<Slot> spare_slots_;
  std::vector<LocalClocks::Index> doomed_;
  TimerNames spare_names_;
  NameMap<Loop> spare_loops_;
  std::vector<Slot> spare_live_;
  std::vector<LocalClocks::Index> spare_clocks_;
  std::unique_ptr<TimerSet> spare_set_;
};

}  // namespace takt::detail
