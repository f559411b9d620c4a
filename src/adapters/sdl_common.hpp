#pragma once

// What SDL2 and SDL3 number alike. Their pad buttons and axes are in takt's order.

#include <array>
#include <cstdint>

#include "adapters/feeder.hpp"
#include "adapters/key_codes.hpp"

namespace takt::detail {

inline void feed_sdl_key(Feeder& feeder, bool down, bool repeat, int scancode,
                         std::uint32_t keycode) {
  using Action = Feeder::KeyAction;
  const Action action = !down ? Action::Up : repeat ? Action::Repeat : Action::Down;
  const Key position = key_at_usage(scancode);
  const bool may_be_remapped =
      position == Key::CapsLock || position == Key::Escape || is_modifier(position);
  feeder.key(action, position, keycode,
             may_be_remapped ? key_of_sdl_keycode(keycode) : Key::Unknown);
}

inline void feed_sdl_mouse_button(Feeder& feeder, std::size_t number, bool down) {
  constexpr std::array buttons{MouseButton::Left, MouseButton::Middle, MouseButton::Right,
                               MouseButton::Back, MouseButton::Forward};
  if (number >= 1 && number <= buttons.size()) feeder.mouse_button(buttons[number - 1], down);
}

inline void feed_sdl_axis(Feeder& feeder, std::int64_t id, int axis, std::int16_t value) {
  feeder.pad_axis(id, axis, static_cast<float>(value) / 32767);
}

inline void close_sdl_pads(const Feeder& feeder, void (*close)(std::int64_t id)) {
  for (int pad = 0; pad < max_pads; ++pad) {
    if (const auto id = feeder.pad_id(pad)) close(*id);
  }
}

/// `keycode_at` takes a scancode.
template <class Lookup>
void read_sdl_layout(Feeder& feeder, Lookup keycode_at) {
  // Backwards, so that of two scancodes for one key the usual one counts.
  for (int usage = usage_count - 1; usage > 0; --usage) {
    feeder.events.layout().set(key_at_usage(usage), static_cast<char32_t>(keycode_at(usage)));
  }
}

}  // namespace takt::detail
