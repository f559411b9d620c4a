#pragma once

#include <array>
#include <vector>

#include "schedule/local_timers.hpp"
#include "schedule/timer_groups.hpp"
#include "schedule/timer_names.hpp"
#include "schedule/timer_node.hpp"
#include "schedule/vacancies.hpp"
#include "schedule/wheel.hpp"
#include "support/running_hash.hpp"
#include "takt/detail/callback.hpp"

namespace takt::detail {

/// What a loop has beside its timer.
struct Loop {
  Slot slot = no_slot;
  std::uint64_t ticks = 0;
  // Wall seconds, which are no part of the state.
  double last_duration = 0;
  double average_duration = 0;
};

/// Timers as a value that can be copied. The simulation has the set of the game, step and local
/// clocks. The frontend has that of the real clock, which therefore cannot disturb the other's ids.
struct TimerSet {
  /// `tag` is in each of its ids: none, one or both of the next two.
  explicit TimerSet(std::uint64_t tag) : id_tag(tag) {}

  static constexpr std::uint64_t real_tag = std::uint64_t{1} << (slot_bits + generation_bits);
  static constexpr std::uint64_t mod_tag = real_tag << 1;
  static constexpr std::uint32_t max_first_generation = 1U << (generation_bits - 1);

  [[nodiscard]] TAKT_HOT TimerId id_of(Slot slot) const { return id_of(slot, nodes[slot]); }
  [[nodiscard]] TAKT_HOT TimerId id_of(Slot slot, const TimerNode& node) const {
    if (node.generation + 1U == first_generation && slot < moved_ids.size()) [[unlikely]]
      return {moved_ids[slot]};
    return {id_tag | std::uint64_t{node.generation} << slot_bits | slot};
  }
  /// `no_slot` for a stale id. A spent timer is still found.
  [[nodiscard]] TAKT_HOT Slot find(TimerId id) const {
    const Slot slot = static_cast<Slot>(id.value) & no_slot;
    if (has(slot, id)) return slot;
    return moved_ids.empty() ? no_slot : find_moved(id);
  }
  /// Whether so many slots are vacant that the timers had better move to the first ones.
  [[nodiscard]] bool is_sparse() const { return vacancies.size() >= 4096 + 64 * count; }

  /// A timer with no name or callback, for the caller to make `wait`; `no_slot` if the set is full.
  TAKT_HOT Slot add(unsigned lane, Ticks deadline, Ticks period, std::uint64_t payload) {
    if (vacancies.empty() && nodes.size() >= max_timers) return no_slot;
    const Slot slot = vacancies.empty() ? static_cast<Slot>(nodes.size()) : vacancies.take_lowest();
    if (slot == nodes.size())
      nodes.emplace_back().generation = first_generation % (1U << generation_bits);
    TimerNode& node = nodes[slot];
    node.set_deadline(deadline);
    node.period_ns = period.ns;
    node.period_fraction = period.fraction;
    node.order = next_order++;
    node.payload = payload;
    node.lane = lane % 4;
    node.named = node.loops = node.calls = node.grouped = false;
    node.skips_missed = (id_tag & real_tag) != 0;
    ++count;
    return slot;
  }
  void set_callback(Slot slot, Callback callback);
  /// `no_slot` if there is no such timer or loop.
  [[nodiscard]] Slot find(std::string_view name, bool is_loop) const;

  TAKT_HOT void wait(Slot slot) { wait(slot, nodes[slot].lane); }
  /// `lane` is its own.
  TAKT_HOT void wait(Slot slot, unsigned lane) {
    TimerNode& node = nodes[slot];
    hash.touch(slot);
    if (lane != TimerNode::local_lane) {
      wheels[lane].insert(nodes, slot);
      return wheels[lane].tidy(nodes);
    }
    node.place = TimerNode::nested;
    locals.insert(slot, node.deadline_ns);
  }
  /// Takes it out of its wheel if it is in one. The caller gives it its next place.
  TAKT_HOT void stop_waiting(Slot slot) {
    hash.touch(slot);
    if (nodes[slot].place > TimerNode::nested) return wheels[nodes[slot].lane].remove();
    if (nodes[slot].place == TimerNode::nested) locals.remove(slot);
  }
  /// Ends a timer. Its callback's captures are destroyed last, and may call back in.
  TAKT_HOT void erase(Slot slot) {
    const TimerNode& node = nodes[slot];
    const bool is_plain = (node.named | node.loops | node.calls | node.grouped |
                           (node.lane & TimerNode::local_lane)) == 0;
    is_plain ? vacate(slot) : erase_with_extras(slot);
  }

  std::uint64_t id_tag;
  TimerNodes nodes;
  Vacancies vacancies;
  RunningHash hash;  ///< `wait` and `stop_waiting` touch it, and any other change must.
  std::size_t count = 0;
  std::uint64_t next_order = 0;
  std::array<Wheel, 2> wheels{Wheel(0), Wheel(1)};
  LocalTimers locals;
  std::vector<Callback> callbacks;  ///< By slot, as far as needed.
  TimerNames names;
  NameMap<Loop> loops;
  TimerGroups groups;
  TimerGroups owners;

  std::uint32_t first_generation = 1;  ///< Of a new slot.
  /// The ids of the timers that were last moved to the first slots, in rising order. Such a timer
  /// has the generation before `first_generation`.
  std::vector<std::uint64_t> moved_ids;
  bool is_worn = false;  ///< A slot has been used so often that timers can no longer move.

 private:
  [[nodiscard]] TAKT_HOT bool has(Slot slot, TimerId id) const {
    return slot < nodes.size() && id_of(slot) == id && nodes[slot].place != TimerNode::vacant;
  }
  [[nodiscard]] Slot find_moved(TimerId id) const;
  void erase_with_extras(Slot slot);
  TAKT_HOT void vacate(Slot slot) {
    stop_waiting(slot);
    TimerNode& node = nodes[slot];
    if (node.place != TimerNode::spent) --count;
    node.place = TimerNode::vacant;
    // A slot that has used up its generations is retired, so no id is ever given twice.
    if (++node.generation != 0) vacancies.add(slot);
  }
};

}  // namespace takt::detail
