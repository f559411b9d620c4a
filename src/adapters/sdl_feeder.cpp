#include "adapters/sdl_feeder.hpp"

#include <utility>

#include "adapters/key_codes.hpp"
#include "support/mix.hpp"
#include "takt/time/clock.hpp"

namespace takt::detail {

void SdlFeeder::set_layout(int scancode, char32_t keycode) {
  events.layout().set(key_at_usage(scancode), keycode);
}

void SdlFeeder::sdl_key(bool down, bool repeat, int scancode, std::uint32_t keycode) {
  const KeyAction action = !down ? KeyAction::Up : repeat ? KeyAction::Repeat : KeyAction::Down;
  const Key place = key_of_sdl_scancode(scancode, version_);
  const bool may_be_remapped = place == Key::CapsLock || place == Key::Escape || is_modifier(place);
  key(action, place, keycode, may_be_remapped ? key_of_sdl_keycode(keycode) : Key::Unknown);
}

// SDL has the middle button before the right one.
void SdlFeeder::sdl_mouse_button(int number, bool down) {
  mouse_button(number == 2 ? 2 : number == 3 ? 1 : number - 1, down);
}

void SdlFeeder::sdl_gyro(std::int64_t id, Vec2 about_axes, double stamp, double rate) {
  const std::optional<int> pad = pad_of(id);
  if (!pad) return;
  const double since = stamp - std::exchange(gyro_stamps_[static_cast<std::size_t>(*pad)], stamp);
  pad_gyro(id, about_axes, since > 0 && since < max_delta ? since : 1 / (rate > 0 ? rate : 250));
}

void SdlFeeder::sdl_finger(Touching change, std::int64_t screen, std::int64_t finger, Vec2 share,
                           Vec2 size) {
  const auto own = static_cast<std::int64_t>(
      mixed(mixed(0, static_cast<std::uint64_t>(screen)), static_cast<std::uint64_t>(finger)));
  const Vec2 place{share.x * size.x, share.y * size.y};
  if (change == Touching::Down) return events.finger_down(own, place, time);
  if (change == Touching::Cancel) return events.finger_cancelled(own, time);
  events.finger_move(own, place, time);
  if (change == Touching::Up) events.finger_up(own, time);
}

}  // namespace takt::detail
