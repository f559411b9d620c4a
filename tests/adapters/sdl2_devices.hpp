#pragma once

#include <SDL.h>

#include "adapters/test_window.hpp"

namespace takt::test {

/// SDL2's virtual joysticks, and events for the devices that it cannot make up.
class Sdl2Devices : public TestWindow {
 public:
  int plug_pad() override {
    const int handle = plug(SDL_JOYSTICK_TYPE_GAMECONTROLLER, pad_axis_count, pad_button_count, 0);
    for (const PadAxis axis : {PadAxis::LeftTrigger, PadAxis::RightTrigger})
      set_pad_axis(handle, axis, 0);
    return handle;
  }
  void unplug_pad(int handle) override {
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
      if (SDL_JoystickGetDeviceInstanceID(index) == handle) SDL_JoystickDetachVirtual(index);
    }
  }
  void set_pad_button(int handle, PadButton button, bool down) override {
    if (button == PadButton::Touchpad) {  // which SDL2's virtual pads lack
      SDL_Event event{};
      event.cbutton.type = down ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP;
      event.cbutton.which = handle;
      event.cbutton.button = SDL_CONTROLLER_BUTTON_TOUCHPAD;
      event.cbutton.state = down ? SDL_PRESSED : SDL_RELEASED;
      return static_cast<void>(SDL_PushEvent(&event));
    }
    SDL_JoystickSetVirtualButton(SDL_JoystickFromInstanceID(handle), static_cast<int>(button),
                                 down ? 1 : 0);
  }
  void set_pad_axis(int handle, PadAxis axis, float value) override {
    SDL_JoystickSetVirtualAxis(SDL_JoystickFromInstanceID(handle), static_cast<int>(axis),
                               raw_axis(axis, value));
  }
  int plug_joystick() override { return plug(SDL_JOYSTICK_TYPE_WHEEL, 3, 20, 1); }
  void set_joystick(int handle, unsigned buttons, std::uint8_t hat, float pedal) override {
    SDL_Joystick* own = SDL_JoystickFromInstanceID(handle);
    for (int i = 0; i < 20; ++i) SDL_JoystickSetVirtualButton(own, i, buttons >> i & 1);
    SDL_JoystickSetVirtualHat(own, 0, hat);
    SDL_JoystickSetVirtualAxis(own, 2, raw_axis(PadAxis::LeftX, pedal));
  }
  [[nodiscard]] Motors motors() const override { return last_motors; }

  void touch(Touching change, int finger, Vec2 share) override {
    SDL_Event event{};
    event.tfinger.type = change == Touching::Down ? SDL_FINGERDOWN
                         : change == Touching::Up ? SDL_FINGERUP
                                                  : SDL_FINGERMOTION;
    event.tfinger.touchId = 7;
    event.tfinger.fingerId = finger;
    event.tfinger.x = share.x;
    event.tfinger.y = share.y;
    event.tfinger.windowID = SDL_GetWindowID(SDL_GetKeyboardFocus());
    SDL_PushEvent(&event);
    if (change == Touching::Move) return;
    event = {};
    event.button.type = change == Touching::Down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    event.button.which = SDL_TOUCH_MOUSEID;
    event.button.button = SDL_BUTTON_LEFT;
    SDL_PushEvent(&event);
  }

  void turn_pad(int handle, float about_x, float about_y) override {
    SDL_Event event{};
    event.csensor = {SDL_CONTROLLERSENSORUPDATE, 0, handle, SDL_SENSOR_GYRO, {about_x, about_y, 0},
                     gyro_stamp_ += 10'000};
    SDL_PushEvent(&event);
  }

 private:
  static int plug(SDL_JoystickType type, Uint16 axes, Uint16 buttons, Uint16 hats) {
    SDL_VirtualJoystickDesc description{};
    description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    description.type = static_cast<Uint16>(type);
    description.naxes = axes;
    description.nbuttons = buttons;
    description.nhats = hats;
    description.Rumble = [](void* /*none*/, Uint16 low, Uint16 high) {
      last_motors = {static_cast<float>(low) / 65535, static_cast<float>(high) / 65535};
      return 0;
    };
    return SDL_JoystickInstanceID(SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description)));
  }

  static inline Motors last_motors;
  Uint64 gyro_stamp_ = 0;
};

}  // namespace takt::test
