#include "schedule/timer_groups.hpp"

#include <utility>

namespace takt::detail {

void TimerGroups::join(Slot slot, std::string_view group) {
  leave(slot);
  if (slot >= members_.size()) members_.resize(slot + 1);
  const auto index = groups_.find_or_add(group);
  const Slot older = std::exchange(groups_[index].newest, slot);
  members_[slot] = {index, no_slot, older};
  if (older != no_slot) members_[older].newer = slot;
}

void TimerGroups::leave(Slot slot) {
  if (!has(slot)) return;
  const Member member = std::exchange(members_[slot], {});
  if (member.older != no_slot) members_[member.older].newer = member.newer;
  if (member.newer != no_slot) {
    members_[member.newer].older = member.older;
  } else if (member.older != no_slot) {
    groups_[member.group].newest = member.older;
  } else {
    groups_.erase(member.group);
  }
}

Slot TimerGroups::newest(std::string_view group) const {
  const auto index = groups_.find(group);
  return index == none ? no_slot : groups_[index].newest;
}

}  // namespace takt::detail
