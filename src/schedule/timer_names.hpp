#pragma once

#include <string_view>
#include <vector>

#include "schedule/name_map.hpp"
#include "schedule/timer_node.hpp"

namespace takt::detail {

/// Which timer has a name, and how often the name has fired in each view. A name lives while it has
/// a timer or a firing to show.
class TimerNames {
 public:
  using Index = std::uint32_t;
  /// Numbers the step and the frame whose firings show. Counts of others read as 0, so nothing has
  /// to be cleared.
  struct Views {
    std::uint64_t step = 1;
    std::uint64_t frame = 1;
  };

  [[nodiscard]] Slot find(std::string_view name) const;
  [[nodiscard]] int fired_count(std::string_view name, Views views, bool in_step) const;
  /// The name has no timer yet.
  Index attach(std::string_view name, Slot slot);
  void detach(Index index);
  [[nodiscard]] const std::string& name(Index index) const { return entries_.name(index); }
  /// Shows no step's firings, and the frame's that `other` shows.
  void take_frame_from(const TimerNames& other, Views views);
  /// Shows all that `other` does, where it has shown nothing so far.
  void take_views_from(const TimerNames& other, Views views);
  /// Whether the name has a timer, or a firing to show.
  [[nodiscard]] bool knows(std::string_view name) const {
    return entries_.find(name) != NameMap<Entry>::none;
  }

  void count_firing(Index index, Views views, bool in_frame) {
    Entry& entry = entries_[index];
    entry.in_step = entry.last.step == views.step ? entry.in_step + 1 : 1;
    entry.in_frame = (entry.last.frame == views.frame ? entry.in_frame : 0) + (in_frame ? 1 : 0);
    entry.last = views;
  }
  /// Drops the names that have no timer and nothing to show.
  void tidy(Views views) {
    if (!detached_.empty()) erase_detached(views);
  }

 private:
  struct Entry {
    Views last{0, 0};
    int in_step = 0;
    int in_frame = 0;
    Slot slot = no_slot;
    bool is_listed = false;  // in `detached_`
  };

  void erase_detached(Views views);

  NameMap<Entry> entries_;
  std::vector<Index> detached_;
};

}  // namespace takt::detail
