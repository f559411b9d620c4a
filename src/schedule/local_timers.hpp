#pragma once

#include <vector>

#include "schedule/pairing_heaps.hpp"
#include "schedule/timer_node.hpp"
#include "time/game_clock.hpp"

namespace takt::detail {

/// Finds the due timers of local clocks.
///
/// Each clock has a heap of its timers and one of the clocks under it, both in its own time. It
/// stands in its parent's heap by its earliest, in the parent's time. So a step looks only at the
/// game clock's first entry, and a change of speed moves one entry at each level above it.
class LocalTimers {
 public:
  using Index = LocalClocks::Index;

  /// A timer belongs to its clock from `join` to `leave`, whether it waits or not.
  void join(Slot slot, Index clock);
  void leave(Slot slot);
  [[nodiscard]] Index clock_of(Slot slot) const { return members_[slot].clock; }
  /// `no_slot` after the last.
  [[nodiscard]] Slot first_of(Index clock) const {
    return clock < lanes_.size() ? lanes_[clock].first_member : no_slot;
  }
  [[nodiscard]] Slot next_after(Slot slot) const { return members_[slot].next; }

  void insert(Slot slot, std::int64_t deadline);
  void remove(Slot slot);
  [[nodiscard]] std::size_t size() const { return size_; }
  /// It has no timers and no children left, and is about to go.
  void forget(Index clock);

  /// Takes out the timers that are due, and appends their slots. The game clock has just moved.
  void take_due(GameClock& game, std::vector<Slot>& slots);

 private:
  struct Lane {
    PairingHeaps::Index timers = PairingHeaps::empty;
    PairingHeaps::Index children = PairingHeaps::empty;
    Slot first_member = no_slot;
    Index listed_under = LocalClocks::none;
    bool is_listed = false;
    bool is_stale = false;  // in `stale_`
  };
  struct Member {
    Index clock;
    Slot next;
    Slot previous;
  };

  PairingHeaps::Index& children_of(Index clock) {
    return clock == LocalClocks::none ? under_game_ : lanes_[clock].children;
  }
  void mark_stale(Index clock);
  void unlist(Index clock);
  void list(const LocalClocks& clocks, Index clock);
  void take_due_under(const GameClock& game, Index clock, std::vector<Slot>& slots);

  std::vector<Lane> lanes_;      // by clock, as far as needed
  std::vector<Member> members_;  // by slot, as far as needed
  PairingHeaps timers_;
  PairingHeaps clocks_;
  PairingHeaps::Index under_game_ = PairingHeaps::empty;
  std::vector<Index> stale_;  // their entries are put right before the next step
  std::size_t size_ = 0;
};

}  // namespace takt::detail
