#include <SDL.h>

#include <stdexcept>
#include <takt/adapters/sdl2.hpp>

#include "adapters/test_window.hpp"

namespace takt::test {
namespace {

class Sdl2Window final : public TestWindow {
 public:
  explicit Sdl2Window(EventQueue& events) : adapter_(events) {
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0 ||
        !SDL_CreateWindow(title, 0, 0, 400, 300, 0)) {
      throw std::runtime_error(SDL_GetError());
    }
  }
  ~Sdl2Window() override { SDL_Quit(); }

  void pump() override {
    SDL_WaitEventTimeout(nullptr, 5);
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) adapter_.handle(event);
  }

  int plug_pad() override {
    const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, pad_axis_count,
                                                pad_button_count, 0);
    const int handle = SDL_JoystickInstanceID(SDL_JoystickOpen(index));
    for (const PadAxis axis : {PadAxis::LeftTrigger, PadAxis::RightTrigger}) {
      set_pad_axis(handle, axis, 0);
    }
    return handle;
  }
  void unplug_pad(int handle) override {
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
      if (SDL_JoystickGetDeviceInstanceID(index) == handle) SDL_JoystickDetachVirtual(index);
    }
  }
  void set_pad_button(int handle, PadButton button, bool down) override {
    SDL_JoystickSetVirtualButton(SDL_JoystickFromInstanceID(handle), static_cast<int>(button),
                                 down ? 1 : 0);
  }
  void set_pad_axis(int handle, PadAxis axis, float value) override {
    SDL_JoystickSetVirtualAxis(SDL_JoystickFromInstanceID(handle), static_cast<int>(axis),
                               raw_axis(axis, value));
  }

 private:
  sdl2::Adapter adapter_;
};

}  // namespace

std::unique_ptr<TestWindow> TestWindow::open(EventQueue& events) {
  return std::make_unique<Sdl2Window>(events);
}

}  // namespace takt::test
