#include "input/button_table.hpp"

#include "input/physical.hpp"

namespace takt::detail {
namespace {

constexpr std::array<unsigned, 2> layer_flags{GameFlags, RawFlags};
constexpr unsigned levels = Held | Announced;

}  // namespace

ButtonTable::Track& ButtonTable::track_of(Button button) {
  std::uint16_t& number = track_numbers_[button.index()];
  if (number == 0) {
    tracks_.emplace_back();
    number = static_cast<std::uint16_t>(tracks_.size());
  }
  return tracks_[number - 1];
}

void ButtonTable::set(Button button, unsigned flags) {
  std::uint16_t& current = flags_[button.index()];
  if ((current & ~levels) == 0 && (flags & ~levels) != 0) with_edges_.push_back(button);
  current = static_cast<std::uint16_t>(current | flags);
}

unsigned ButtonTable::announced_layers(Button physical) const {
  return (has(physical, Announced & GameFlags) ? layer_flags[0] : 0) |
         (has(physical, Announced & RawFlags) ? layer_flags[1] : 0);
}

void ButtonTable::press(const Event& event, unsigned layers, Ticks now) {
  track_of(event.button).label = event.key;
  const bool is_double = event.clicks != 0 && event.clicks % 2 == 0;
  for (const Button button : Aliases(event.button, event.key)) {
    Track& track = track_of(button);
    if (track.down++ == 0) track.down_at = now;
    unsigned flags = Held | (is_double ? DoubleClicked & layers : 0);
    for (std::size_t layer = 0; layer < 2; ++layer) {
      if ((layers & layer_flags[layer]) == 0 || track.announced[layer]++ != 0) continue;
      flags |= (Pressed | Announced) & layer_flags[layer];
      track.pressed_at[layer] = now;
      ++track.presses[layer];
    }
    set(button, flags);
  }
}

void ButtonTable::end_press(Button physical, unsigned layers, bool cancelled) {
  for (const Button button : Aliases(physical, track_of(physical).label)) {
    Track& track = track_of(button);
    unsigned ended = 0;
    for (std::size_t layer = 0; layer < 2; ++layer) {
      if ((layers & layer_flags[layer]) != 0 && --track.announced[layer] == 0) {
        ended |= layer_flags[layer];
      }
    }
    flags_[button.index()] &= static_cast<std::uint16_t>(~(Announced & ended));
    set(button, (cancelled ? Released | Cancelled : Released) & ended);
  }
}

unsigned ButtonTable::release(Button physical, bool cancelled) {
  const unsigned layers = announced_layers(physical);
  end_press(physical, layers, cancelled);
  for (const Button button : Aliases(physical, track_of(physical).label)) {
    if (--track_of(button).down == 0) flags_[button.index()] &= static_cast<std::uint16_t>(~Held);
  }
  return layers;
}

unsigned ButtonTable::repeat(Button physical) {
  const unsigned layers = announced_layers(physical);
  for (const Button button : Aliases(physical, track_of(physical).label)) {
    set(button, Repeated & layers);
  }
  return layers;
}

void ButtonTable::cancel_all() {
  for (unsigned index = Button::first_position; index < Button::count; ++index) {
    const Button button = Button::from_index(index);
    if (has(button, Announced & GameFlags) && is_physical(button)) {
      end_press(button, GameFlags, true);
    }
  }
}

void ButtonTable::clear_edges() {
  for (const Button button : with_edges_) {
    flags_[button.index()] &= levels;
    track_of(button).presses = {};
  }
  with_edges_.clear();
}

}  // namespace takt::detail
