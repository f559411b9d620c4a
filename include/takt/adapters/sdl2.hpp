#pragma once

// The adapter for SDL 2.0.18 and later. Link `takt::sdl2`.
//
//   Keys:  labels, positions, repeat, text and compositions; the layout for prompts.
//   Mouse: 16 buttons, position, motion and a fractional wheel.
//   Pads:  after SDL_Init(SDL_INIT_GAMECONTROLLER). The adapter opens and closes them.
//          Paddles, rumble and gyros; and joysticks that are no pads.
//   Touch: fingers on a screen. The clicks that SDL makes of them are dropped.
//   Times: whole milliseconds, taken when SDL pumps its events.
//
//   takt::sdl2::Adapter adapter{ctx.events};
//   while (SDL_PollEvent(&event)) adapter.handle(event);

#include <memory>

#include "takt/input/event_queue.hpp"

union SDL_Event;
struct _SDL_GameController;  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming):
                             // SDL2's own

namespace takt::sdl2 {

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
  [[nodiscard]] _SDL_GameController* pad(std::optional<int> number) const;

 private:
  class State;
  std::shared_ptr<State> state_;
};

}  // namespace takt::sdl2
