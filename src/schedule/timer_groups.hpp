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
