#include <SDL3/SDL.h>

#include <stdexcept>
#include <takt/adapters/sdl3.hpp>

#include "adapters/test_window.hpp"

namespace takt::test {
namespace {

class Sdl3Window final : public TestWindow {
 public:
  explicit Sdl3Window(EventQueue& events) : adapter_(events) {
    SDL_Window* window = SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMEPAD)
                             ? SDL_CreateWindow(title, 400, 300, 0)
                             : nullptr;
    if (!window || !SDL_StartTextInput(window)) throw std::runtime_error(SDL_GetError());
  }
  ~Sdl3Window() override { SDL_Quit(); }

  void pump() override {
    SDL_WaitEventTimeout(nullptr, 5);
    for (SDL_Event event; SDL_PollEvent(&event);) adapter_.handle(event);
  }

  int plug_pad() override {
    SDL_VirtualJoystickDesc description{};
    description.version = sizeof description;
    description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    description.naxes = pad_axis_count;
    description.nbuttons = pad_button_count;
    const SDL_VirtualJoystickSensorDesc gyro{SDL_SENSOR_GYRO, 100};
    description.nsensors = 1;
    description.sensors = &gyro;
    description.userdata = &motors_;
    description.Rumble = [](void* motors, Uint16 low, Uint16 high) {
      *static_cast<Motors*>(motors) = {static_cast<float>(low) / 65535,
                                       static_cast<float>(high) / 65535};
      return true;
    };
    const SDL_JoystickID id = SDL_AttachVirtualJoystick(&description);
    SDL_OpenJoystick(id);
    for (const PadAxis axis : {PadAxis::LeftTrigger, PadAxis::RightTrigger})
      set_pad_axis(static_cast<int>(id), axis, 0);
    return static_cast<int>(id);
  }
  void unplug_pad(int handle) override {
    SDL_DetachVirtualJoystick(static_cast<SDL_JoystickID>(handle));
  }
  void set_pad_button(int handle, PadButton button, bool down) override {
    SDL_SetJoystickVirtualButton(joystick(handle), static_cast<int>(button), down);
  }
  void set_pad_axis(int handle, PadAxis axis, float value) override {
    SDL_SetJoystickVirtualAxis(joystick(handle), static_cast<int>(axis), raw_axis(axis, value));
  }
  int plug_joystick() override {
    SDL_VirtualJoystickDesc description{};
    description.version = sizeof description;
    description.type = SDL_JOYSTICK_TYPE_WHEEL;
    description.naxes = 3;
    description.nbuttons = 20;
    description.nhats = 1;
    return static_cast<int>(
        SDL_GetJoystickID(SDL_OpenJoystick(SDL_AttachVirtualJoystick(&description))));
  }
  void set_joystick(int handle, unsigned buttons, std::uint8_t hat, float pedal) override {
    for (int i = 0; i < 20; ++i)
      SDL_SetJoystickVirtualButton(joystick(handle), i, (buttons >> i & 1) != 0);
    SDL_SetJoystickVirtualHat(joystick(handle), 0, hat);
    SDL_SetJoystickVirtualAxis(joystick(handle), 2, raw_axis(PadAxis::LeftX, pedal));
  }
  [[nodiscard]] bool has_handle(int pad) override { return adapter_.pad(pad) != nullptr; }
  [[nodiscard]] Motors motors() const override { return motors_; }

  void touch(Touching change, int finger, Vec2 share) override {
    SDL_Event event{};
    event.tfinger.type = change == Touching::Down ? SDL_EVENT_FINGER_DOWN
                         : change == Touching::Up ? SDL_EVENT_FINGER_UP
                                                  : SDL_EVENT_FINGER_MOTION;
    event.tfinger.touchID = 7;
    event.tfinger.fingerID = static_cast<SDL_FingerID>(finger);
    event.tfinger.x = share.x;
    event.tfinger.y = share.y;
    event.tfinger.windowID = SDL_GetWindowID(SDL_GetKeyboardFocus());
    SDL_PushEvent(&event);
    if (change == Touching::Move) return;
    event = {};
    event.button.down = change == Touching::Down;
    event.button.type = event.button.down ? SDL_EVENT_MOUSE_BUTTON_DOWN : SDL_EVENT_MOUSE_BUTTON_UP;
    event.button.which = static_cast<SDL_MouseID>(-1);
    event.button.button = SDL_BUTTON_LEFT;
    SDL_PushEvent(&event);
  }
  void turn_pad(int handle, float about_x, float about_y) override {
    const std::array reading{about_x, about_y, 0.0F};
    SDL_SendJoystickVirtualSensorData(joystick(handle), SDL_SENSOR_GYRO, gyro_stamp_ += 10'000'000,
                                      reading.data(), 3);
  }

 private:
  static SDL_Joystick* joystick(int handle) {
    return SDL_GetJoystickFromID(static_cast<SDL_JoystickID>(handle));
  }

  Motors motors_;
  Uint64 gyro_stamp_ = 0;
  sdl3::Adapter adapter_;
};

}  // namespace

std::unique_ptr<TestWindow> TestWindow::open(Context& ctx) {
  return std::make_unique<Sdl3Window>(ctx.events);
}

}  // namespace takt::test
