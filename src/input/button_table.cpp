#include "input/button_table.hpp"

#include <algorithm>

#include "input/physical.hpp"

namespace takt::detail {

void ButtonTable::set_slot(Button button, std::size_t slot) {
  if (button.index() >= flags_.slots.size()) flags_.slots.resize(button.index() + 1);
  if (std::exchange(flags_.slots[button.index()], static_cast<std::uint16_t>(slot)) != 0) return;
  const auto is_before = [](Button a, Button b) { return a.index() < b.index(); };
  used_.insert(std::lower_bound(used_.begin(), used_.end(), button, is_before), button);
}

ButtonTable::Track& ButtonTable::add_slot(Button button) {
  set_slot(button, tracks_.size() + 1);
  flags_.by_slot.push_back(0);
  return tracks_.emplace_back();
}

void ButtonTable::stop_sharing(Button label) {
  const std::uint16_t slot = flags_.slot_of(label);
  const auto shares = [&](Button other) {
    return other.is_position() && flags_.slot_of(other) == slot;
  };
  if (slot == 0 || std::ranges::none_of(used_, shares)) return;
  tracks_[slot - 1U].is_alone = false;
  const Track shared = tracks_[slot - 1U];
  add_slot(label) = shared;
  flags_.by_slot[tracks_.size()] = flags_.by_slot[slot];
}

void ButtonTable::give_slots(Button physical, Key label) {
  const Track* const before = track(physical);
  const bool shares = !before && physical.device() == Device::Keyboard && !track(label);
  if (before) stop_sharing(before->label);
  stop_sharing(label);
  if (!before) add_slot(physical);
  const std::uint16_t own = flags_.slots[physical.index()];
  if (shares) set_slot(label, own);
  bool is_alone = true;
  for_each_alias(physical, label, [&](Button alias) {
    if (!track(alias)) add_slot(alias);
    is_alone = is_alone && flags_.slots[alias.index()] == own;
  });
  tracks_[own - 1U].label = label;
  tracks_[own - 1U].is_alone = is_alone;
}

void ButtonTable::repeat(Button physical, unsigned layers) {
  change(physical, [&](Track& /*track*/, unsigned flags) { return flags | (Repeated & layers); });
}

void ButtonTable::cancel_all() {
  for (const Button button : used_) {
    if (has(button, Announced & GameFlags) && is_physical(button))
      end_press(button, announced_to(GameFlags), true);
  }
}

}  // namespace takt::detail
