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

  [[nodiscard]] Slot find(std::string_view name) const;
  [[nodiscard]] int fired_count(std::string_view name, bool in_step) const;

  /// The name has no timer yet.
  Index attach(std::string_view name, Slot slot);
  void detach(Index index);

  [[nodiscard]] const std::string& name(Index index) const { return entries_.name(index); }
  /// Shows no step's firings, and the frame's that `other` shows.
  void take_frame_from(const TimerNames& other);

  void count_firing(Index index, bool in_frame) {
    Entry& entry = entries_[index];
    if (entry.in_step++ == 0) fired_in_step_.push_back(index);
    if (in_frame && entry.in_frame++ == 0) fired_in_frame_.push_back(index);
  }
  void clear_step() {
    if (!fired_in_step_.empty()) clear(fired_in_step_, &Entry::in_step);
  }
  void clear_frame() {
    if (!fired_in_frame_.empty()) clear(fired_in_frame_, &Entry::in_frame);
  }

 private:
  struct Entry {
    Slot slot = no_slot;
    int in_step = 0;
    int in_frame = 0;
  };

  void clear(std::vector<Index>& fired, int Entry::*count);
  void erase_if_unused(Index index);

  NameMap<Entry> entries_;
  std::vector<Index> fired_in_step_;
  std::vector<Index> fired_in_frame_;
};

}  // namespace takt::detail
