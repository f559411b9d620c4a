#pragma once

// The adapter for SDL 3.2 and later. Link `takt::sdl3`.
//
//   Keys:  labels, positions and repeat; the layout for prompts.
//   Text:  with compositions, after SDL_StartTextInput(window).
//   Mouse: five buttons, and fractional position, motion and wheel.
//   Pads:  after SDL_Init(SDL_INIT_GAMEPAD). The adapter opens and closes them.
//   Times: nanoseconds, from the system where SDL has them.
//
//   takt::sdl3::Adapter adapter{ctx.events};
//   while (SDL_PollEvent(&event)) adapter.handle(event);

#include <memory>

#include "takt/detail/forward.hpp"
#include "takt/input/event_queue.hpp"

union SDL_Event;

namespace takt::sdl3 {

class Adapter {
 public:
  /// `events` must outlive the calls to `handle`. The adapter may outlive SDL.
  explicit Adapter(EventQueue& events);
  Adapter(const Adapter&) = delete;
  Adapter& operator=(const Adapter&) = delete;
  ~Adapter();

  /// Takes every event, and ignores those that are not input. The game can use them too.
  void handle(const SDL_Event& event);

 private:
  std::unique_ptr<detail::Feeder> feeder_;
  bool started_ = false;
};

}  // namespace takt::sdl3
