#include "schedule/timer_names.hpp"

namespace takt::detail {

Slot TimerNames::find(std::string_view name) const {
  const Index index = entries_.find(name);
  return index == NameMap<Entry>::none ? no_slot : entries_[index].slot;
}

int TimerNames::fired_count(std::string_view name, Views views, bool in_step) const {
  const Index index = entries_.find(name);
  if (index == NameMap<Entry>::none) return 0;
  const Entry& entry = entries_[index];
  if (in_step) return entry.last.step == views.step ? entry.in_step : 0;
  return entry.last.frame == views.frame ? entry.in_frame : 0;
}

TimerNames::Index TimerNames::attach(std::string_view name, Slot slot) {
  const Index index = entries_.find_or_add(name);
  entries_[index].slot = slot;
  return index;
}

void TimerNames::take_frame_from(const TimerNames& other, Views views) {
  entries_.for_each([&](Index index) { entries_[index].last = {0, 0}; });
  other.entries_.for_each([&](Index theirs) {
    if (other.entries_[theirs].last.frame != views.frame) return;
    const Index index = entries_.find_or_add(other.name(theirs));
    entries_[index].last.frame = views.frame;
    entries_[index].in_frame = other.entries_[theirs].in_frame;
    if (entries_[index].slot == no_slot) detach(index);
  });
  tidy(views);
}

void TimerNames::detach(Index index) {
  Entry& entry = entries_[index];
  entry.slot = no_slot;
  if (entry.is_listed) return;
  if (entry.last.frame == 0) return entries_.erase(index);
  entry.is_listed = true;
  detached_.push_back(index);
}

void TimerNames::erase_detached(Views views) {
  std::erase_if(detached_, [&](Index index) {
    Entry& entry = entries_[index];
    const bool shows = entry.last.step == views.step || entry.last.frame == views.frame;
    entry.is_listed = shows && entry.slot == no_slot;
    if (entry.is_listed) return false;
    if (entry.slot == no_slot) entries_.erase(index);
    return true;
  });
}

}  // namespace takt::detail
