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
  constexpr std::uint64_t no_step = ~std::uint64_t{0};
  take_views_from(other, {no_step, views.frame});
  tidy(views);
}

void TimerNames::take_views_from(const TimerNames& other, Views views) {
  other.entries_.for_each([&](Index theirs) {
    const Entry& shown = other.entries_[theirs];
    const bool in_step = shown.last.step == views.step;
    if (!in_step && shown.last.frame != views.frame) return;
    const Index index = entries_.find_or_add(other.name(theirs));
    Entry& entry = entries_[index];
    entry.last = {in_step ? views.step : 0, shown.last.frame};
    entry.in_step = shown.in_step;
    entry.in_frame = shown.in_frame;
    if (entry.slot == no_slot) detach(index);
  });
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
