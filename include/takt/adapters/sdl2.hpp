#pragma once

// The adapter for SDL 2.0.18 and later. Link `takt::sdl2`.
//
//   Keys:  labels, positions, repeat, text and compositions; the layout for prompts.
//   Mouse: five buttons, position, motion and a fractional wheel.
//   Pads:  after SDL_Init(SDL_INIT_GAMECONTROLLER). The adapter opens and closes them.
//   Times: whole milliseconds, taken when SDL pumps its events.
//
//   takt::sdl2::Adapter adapter{ctx.events};
//   while (SDL_PollEvent(&event)) adapter.handle(event);

#include <memory>

#include "takt/detail/forward.hpp"
#include "takt/input/event_queue.hpp"

union SDL_Event;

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

 private:
  std::unique_ptr<detail::Feeder> feeder_;
  bool started_ = false;
};

}  // namespace takt::sdl2
