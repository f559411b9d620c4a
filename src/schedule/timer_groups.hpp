#pragma once

#include <string_view>
#include <vector>

#include "schedule/name_map.hpp"
#include "schedule/timer_node.hpp"

namespace takt::detail {

/// Named sets of timers, each timer in at most one. A set lives while it has a member.
class TimerGroups {
 public:
  void join(Slot slot, std::string_view group);
  void leave(Slot slot);
  /// The member that joined last, or `no_slot`.
  [[nodiscard]] Slot newest(std::string_view group) const;

  [[nodiscard]] bool has(Slot slot) const {
    return slot < members_.size() && members_[slot].group != none;
  }
  [[nodiscard]] bool is_oldest(Slot slot) const {
    return has(slot) && members_[slot].older == no_slot;
  }
  /// These three take a member.
  [[nodiscard]] Slot older(Slot slot) const { return members_[slot].older; }
  [[nodiscard]] Slot newer(Slot slot) const { return members_[slot].newer; }
  [[nodiscard]] const std::string& name_of(Slot slot) const {
    return groups_.name(members_[slot].group);
  }
  [[nodiscard]] std::size_t size() const { return groups_.size(); }
  /// `visit(name)` may end the group.
  template <class Visit>
  void for_each(Visit visit) const {
    groups_.for_each([&](auto index) { visit(groups_.name(index)); });
  }

 private:
  struct Group {
    Slot newest = no_slot;
  };
  static constexpr auto none = NameMap<Group>::none;

  struct Member {
    std::uint32_t group = none;
    Slot newer = no_slot;
    Slot older = no_slot;
  };

  NameMap<Group> groups_;
  std::vector<Member> members_;  // by slot, as far as needed
};

}  // namespace takt::detail
