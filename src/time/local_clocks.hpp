#pragma once

#include <cstdint>
#include <vector>

#include "support/running_hash.hpp"
#include "takt/time/clock.hpp"
#include "time/clock_state.hpp"

namespace takt::detail {

class GameClock;

/// The tree of local clocks under the game clock, as a value that can be copied.
///
/// A clock keeps only where it and its parent stood when its speed last changed. Its reading is
/// worked out from those when someone asks, so a step does nothing for it, and nothing is rounded
/// twice.
class LocalClocks {
 public:
  using Index = std::uint32_t;
  static constexpr int index_bits = 24;
  /// A place that has been used so often is retired.
  static constexpr std::uint32_t generation_limit = 1U << 28;
  /// As a parent, the game clock.
  static constexpr Index none = (Index{1} << index_bits) - 1;

  struct Node {
    [[nodiscard]] std::uint32_t rate() const { return paused || frozen ? 0 : scale; }

    Ticks anchor;
    Ticks parent_anchor;
    Ticks frozen_until;  ///< On the step clock.
    mutable ClockReading reading;
    mutable std::uint64_t read_in = ~std::uint64_t{0};  ///< The step that `reading` is of.
    std::uint32_t scale = scale_unit;
    std::uint32_t generation = 1;
    Index parent = none;  ///< The next vacant one, if it is vacant.
    Index first_child = none;
    Index next_sibling = none;
    Index previous_sibling = none;
    bool live = false;
    bool paused = false;
    bool frozen = false;
    bool changed = false;  ///< It is in `changed_`.
  };

  /// `none` unless it is a live local clock.
  [[nodiscard]] Index find(Clock clock) const {
    const Index index = static_cast<Index>(clock) & none;
    if (has(index, clock)) return index;
    return moved_ids_.empty() ? none : find_moved(clock);
  }
  [[nodiscard]] Clock id_of(Index index) const {
    if (index == none) return Clock::Game;
    if (index < moved_ids_.size() && nodes_[index].generation == first_generation_ - 1)
      return moved_ids_[index];
    return static_cast<Clock>(id_tag | std::uint64_t{nodes_[index].generation} << index_bits |
                              index);
  }
  [[nodiscard]] const Node& operator[](Index index) const { return nodes_[index]; }
  [[nodiscard]] std::size_t count() const { return count_; }
  /// One more than the highest index.
  [[nodiscard]] Index end() const { return static_cast<Index>(nodes_.size()); }

  /// At the end of the last step.
  [[nodiscard]] const ClockReading& read(const GameClock& game, Index index) const;
  /// How far it moves while the game clock moves by `length`, if none of them stands still.
  [[nodiscard]] Ticks follow(Index index, Ticks length) const;
  [[nodiscard]] bool stands_still(Index index) const {
    return index != none && (nodes_[index].rate() == 0 || stands_still(nodes_[index].parent));
  }
  /// A time on its parent, in nanoseconds, no later than that at which it reads `deadline`.
  [[nodiscard]] std::int64_t parent_time_of(Index index, std::int64_t deadline) const;

  /// Why `index`, or a new clock for `none`, cannot go under `parent`; null if it can.
  [[nodiscard]] const char* misfit(Index index, Clock parent) const;
  Index add(const GameClock& game, Index parent);
  /// `top` and all under it, level by level, and each level by index.
  void list_by_level(Index top, std::vector<Index>& list) const;
  /// It has no children.
  void erase(Index index);

  void set_parent(const GameClock& game, Index index, Index parent);
  void set_scale(const GameClock& game, Index index, std::uint32_t scale);
  void set_paused(const GameClock& game, Index index, bool paused);
  void hit_stop(const GameClock& game, Index index, Ticks until);
  /// Before each step.
  void end_hit_stops(const GameClock& game, Ticks now) {
    while (!thaws_.empty() && now.reached(thaws_.front().time)) thaw_first(game);
  }

  /// Whether so many places are vacant that the clocks had better move to the first ones.
  [[nodiscard]] bool is_sparse() const { return nodes_.size() >= 4096 + 64 * count_ && !is_worn_; }
  /// Moves them there. They keep their ids, and `new_index` gets their places by their old ones.
  /// False if a place has been used so often that they can no longer move.
  bool compact(std::vector<Index>& new_index);

  void serialize(Archive& archive);

  /// Takes each clock whose speed or parent has changed since the last call, which may be gone.
  template <class Visit>
  void take_changed(Visit visit) {
    for (const Index index : changed_) {
      nodes_[index].changed = false;
      visit(index);
    }
    changed_.clear();
  }

  std::uint64_t id_tag = 0;  ///< In each of its ids.

 private:
  struct Thaw {
    Ticks time;
    Clock clock;
    friend auto operator<=>(const Thaw&, const Thaw&) = default;
  };

  [[nodiscard]] bool has(Index index, Clock clock) const {
    return index < nodes_.size() && nodes_[index].live && id_of(index) == clock;
  }
  [[nodiscard]] Index find_moved(Clock clock) const;
  /// Makes what it reads now the start of its next speed.
  Node& anchor(const GameClock& game, Index index);
  void link(Index index, Index parent);
  void unlink(Index index);
  void add_thaw(Index index);
  void thaw_first(const GameClock& game);
  [[nodiscard]] int height_of(Index index) const;

  std::vector<Node> nodes_;
  std::vector<Thaw> thaws_;  // a heap, with one for each frozen clock
  std::vector<Index> changed_;
  RunningHash hash_;
  Index first_vacant_ = none;
  std::size_t count_ = 0;
  std::uint32_t first_generation_ = 1;  // of a new place
  std::vector<Clock> moved_ids_;        // as in `TimerSet`
  bool is_worn_ = false;
};

}  // namespace takt::detail
