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

 private:
  static SDL_Joystick* joystick(int handle) {
    return SDL_GetJoystickFromID(static_cast<SDL_JoystickID>(handle));
  }

  sdl3::Adapter adapter_;
};

}  // namespace

std::unique_ptr<TestWindow> TestWindow::open(EventQueue& events) {
  return std::make_unique<Sdl3Window>(events);
}

}  // namespace takt::test
