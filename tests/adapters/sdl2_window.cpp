#include <SDL.h>

#include <stdexcept>
#include <takt/adapters/sdl2.hpp>

#include "adapters/sdl2_devices.hpp"

namespace takt::test {
namespace {

class Sdl2Window final : public Sdl2Devices {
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

  [[nodiscard]] bool has_handle(int pad) override { return adapter_.pad(pad) != nullptr; }

 private:
  sdl2::Adapter adapter_;
};

}  // namespace

std::unique_ptr<TestWindow> TestWindow::open(Context& ctx) {
  return std::make_unique<Sdl2Window>(ctx.events);
}

}  // namespace takt::test
