#pragma once

#include <memory>
#include <takt/context.hpp>

namespace takt::test {

/// A real window with an adapter. Each adapter's test program has its own.
class TestWindow {
 public:
  static constexpr const char* title = "takt test window";
  static std::unique_ptr<TestWindow> open(Context& ctx);

  TestWindow() = default;
  TestWindow(const TestWindow&) = delete;
  TestWindow& operator=(const TestWindow&) = delete;
  virtual ~TestWindow() = default;

  /// Waits briefly for events, and hands all of them to the adapter.
  virtual void pump() = 0;

  /// Gives a handle for the calls below. Axes are in takt's range, but with down positive.
  virtual int plug_pad() = 0;
  virtual void unplug_pad(int handle) = 0;
  virtual void set_pad_button(int handle, PadButton button, bool down) = 0;
  virtual void set_pad_axis(int handle, PadAxis axis, float value) = 0;
  /// One with 3 axes, 20 buttons and a hat. `unplug_pad` takes it too.
  virtual int plug_joystick() = 0;
  /// `buttons` and `hat` have a bit for each. `pedal` is its last axis.
  virtual void set_joystick(int handle, unsigned buttons, std::uint8_t hat, float pedal) = 0;
  /// Whether the adapter gives its library's handle for that pad.
  [[nodiscard]] virtual bool has_handle(int pad) = 0;

  /// What its library can do. The calls below do nothing where it cannot.
  struct Abilities {
    int pad_buttons = pad_button_count;
    bool has_rumble = true;
    bool has_touch = true;
    bool has_gyro = true;
    bool has_extra_keys = true;
  };
  [[nodiscard]] virtual Abilities abilities() const { return {}; }
  /// What the library last told any pad.
  [[nodiscard]] virtual Motors motors() const { return {}; }
  enum class Touching : std::uint8_t { Down, Move, Up };
  /// With the mouse's events that the library makes of it. `share` is of the window's size.
  virtual void touch(Touching /*change*/, int /*finger*/, Vec2 /*share*/) {}
  /// For 10 ms, in radians a second.
  virtual void turn_pad(int /*handle*/, float /*about_x*/, float /*about_y*/) {}

 protected:
  /// A joystick's own trigger rests at its lowest value.
  static std::int16_t raw_axis(PadAxis axis, float value) {
    return static_cast<std::int16_t>(axis >= PadAxis::LeftTrigger ? value * 65535 - 32768
                                                                  : value * 32767);
  }
};

}  // namespace takt::test
