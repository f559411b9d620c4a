#include "input/button_table.hpp"

#include "input/physical.hpp"

namespace takt::detail {

ButtonTable::Track& ButtonTable::add_track(Button button) {
  track_numbers_[button.index()] = static_cast<std::uint16_t>(tracks_.size() + 1);
  return tracks_.emplace_back();
}

void ButtonTable::repeat(Button physical, unsigned layers) {
  for_each_alias(physical, track_of(physical).label, [&](Button button) {
    set_flags(button, flags_[button.index()] | (Repeated & layers));
  });
}

void ButtonTable::cancel_all() {
  for (unsigned index = Button::first_position; index < Button::count; ++index) {
    const Button button = Button::from_index(index);
    if (has(button, Announced & GameFlags) && is_physical(button))
      end_press(button, announced_to(GameFlags), true);
  }
}

}  // namespace takt::detail
