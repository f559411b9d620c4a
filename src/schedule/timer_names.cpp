#include "schedule/timer_names.hpp"

namespace takt::detail {

Slot TimerNames::find(std::string_view name) const {
  const Index index = entries_.find(name);
  return index == NameMap<Entry>::none ? no_slot : entries_[index].slot;
}

int TimerNames::fired_count(std::string_view name, bool in_step) const {
  if ((in_step ? fired_in_step_ : fired_in_frame_).empty()) return 0;
  const Index index = entries_.find(name);
  if (index == NameMap<Entry>::none) return 0;
  return in_step ? entries_[index].in_step : entries_[index].in_frame;
}

TimerNames::Index TimerNames::attach(std::string_view name, Slot slot) {
  const Index index = entries_.find_or_add(name);
  entries_[index].slot = slot;
  return index;
}

void TimerNames::take_frame_from(const TimerNames& other) {
  clear_step();
  clear_frame();
  for (const Index theirs : other.fired_in_frame_) {
    fired_in_frame_.push_back(entries_.find_or_add(other.name(theirs)));
    entries_[fired_in_frame_.back()].in_frame = other.entries_[theirs].in_frame;
  }
}

void TimerNames::detach(Index index) {
  entries_[index].slot = no_slot;
  erase_if_unused(index);
}

void TimerNames::clear(std::vector<Index>& fired, int Entry::*count) {
  for (const Index index : fired) {
    entries_[index].*count = 0;
    erase_if_unused(index);
  }
  fired.clear();
}

void TimerNames::erase_if_unused(Index index) {
  const Entry& entry = entries_[index];
  if (entry.slot == no_slot && entry.in_step == 0 && entry.in_frame == 0) entries_.erase(index);
}

}  // namespace takt::detail
