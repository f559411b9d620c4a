#pragma once

#include <memory>
#include <takt/input/event_queue.hpp>

namespace takt::test {

/// A real window with an adapter. Each adapter's test program has its own.
class TestWindow {
 public:
  static constexpr const char* title = "takt test window";
  static std::unique_ptr<TestWindow> open(EventQueue& events);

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

 protected:
  /// A joystick's own trigger rests at its lowest value.
  static std::int16_t raw_axis(PadAxis axis, float value) {
    return static_cast<std::int16_t>(axis >= PadAxis::LeftTrigger ? value * 65535 - 32768
                                                                  : value * 32767);
  }
};

}  // namespace takt::test
