#pragma once

#include "adapters/feeder.hpp"

namespace takt::detail {

/// What takt does with SDL's events, in SDL's own numbers. The adapters for SDL2, SDL3 and LÖVE
/// only take their library's events apart, and answer its questions.
class SdlFeeder : public Feeder {
 public:
  SdlFeeder(EventQueue& queue, int sdl_version) : Feeder(queue), version_(sdl_version) {}

  /// `keycode_at` takes a scancode.
  template <class Lookup>
  void read_layout(Lookup keycode_at) {
    // Backwards, so that of two scancodes for one key the usual one counts.
    for (int scancode = 231; scancode > 0; --scancode)
      set_layout(scancode, static_cast<char32_t>(keycode_at(scancode)));
  }
  void set_layout(int scancode, char32_t keycode);
  void sdl_key(bool down, bool repeat, int scancode, std::uint32_t keycode);
  /// From 1, in SDL's order.
  void sdl_mouse_button(int number, bool down);
  /// These two are for an id that may be a pad's or a joystick's, and pass over the other kind.
  void sdl_pad_axis(std::int64_t id, int axis, std::int16_t value) {
    pad_axis(id, axis, static_cast<float>(value) / 32767);
  }
  void sdl_joystick_axis(std::int64_t id, int axis, std::int16_t value) {
    joystick_axis(id, axis, static_cast<float>(value) / 32767);
  }
  /// `stamp` is the sensor's own time in seconds, or 0 if it has none; `rate` is then its readings
  /// a second.
  void sdl_gyro(std::int64_t id, Vec2 about_axes, double stamp, double rate);

  enum class Touching : std::uint8_t { Down, Move, Up, Cancel };
  /// `share` is of the window's `size`.
  void sdl_finger(Touching change, std::int64_t screen, std::int64_t finger, Vec2 share, Vec2 size);

 private:
  int version_;
  std::array<double, max_pads> gyro_stamps_{};
};

/// SDL's motors run from 0 to 65,535.
[[nodiscard]] inline std::uint16_t sdl_motor(float share) {
  return static_cast<std::uint16_t>(share * 65535);
}

}  // namespace takt::detail
