#pragma once

// The adapter for SDL 3.2 and later. Link `takt::sdl3`.
//
//   Keys:  labels, positions and repeat; the layout for prompts.
//   Text:  with compositions, after SDL_StartTextInput(window).
//   Mouse: 16 buttons, and fractional position, motion and wheel.
//   Pads:  after SDL_Init(SDL_INIT_GAMEPAD). The adapter opens and closes them.
//          Paddles, rumble and gyros; and joysticks that are no pads.
//   Touch: fingers on a screen. The clicks that SDL makes of them are dropped.
//   Times: nanoseconds, from the system where SDL has them.
//
//   takt::sdl3::Adapter adapter{ctx.events};
//   while (SDL_PollEvent(&event)) adapter.handle(event);

#include <memory>

#include "takt/input/event_queue.hpp"

union SDL_Event;
struct SDL_Gamepad;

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
  /// SDL's handle of a pad, such as `actions.pad()`, for its lights or its battery. Null if there
  /// is none. It is valid until the pad is unplugged.
  [[nodiscard]] SDL_Gamepad* pad(std::optional<int> number) const;

 private:
  class State;
  std::shared_ptr<State> state_;
};

}  // namespace takt::sdl3
