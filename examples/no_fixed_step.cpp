// A game with no fixed step: it reads everything once a frame. A lamp blinks on a timer, arrows
// move it, Space slows time for a second, and Escape quits.

#include <SDL.h>

#include <takt/adapters/sdl2.hpp>
#include <takt/takt.hpp>

int main(int /*argc*/, char** /*argv*/) {
  using namespace std::chrono_literals;
  using takt::Key;

  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  if (SDL_CreateWindowAndRenderer(640, 240, 0, &window, &renderer) != 0) return 1;

  takt::Context ctx;
  takt::sdl2::Adapter adapter{ctx.events};
  takt::Pacer pacer{144};
  ctx.time.every("blink", 400ms);
  SDL_FRect lamp{300, 100, 40, 40};
  bool lit = true;

  while (!ctx.pressed(Key::Escape) && !SDL_QuitRequested()) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) adapter.handle(event);
    ctx.advance();

    lamp.x += 300 * ctx.input.axis(Key::Left, Key::Right) * ctx.time.delta();
    if (ctx.time.fired("blink")) lit = !lit;
    if (ctx.pressed(Key::Space)) ctx.time.slow_motion(0.25, 1s);

    SDL_SetRenderDrawColor(renderer, 13, 16, 33, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, lit ? 255 : 110, lit ? 194 : 80, 77, 255);
    SDL_RenderFillRectF(renderer, &lamp);
    SDL_RenderPresent(renderer);
    pacer.wait();
  }
  SDL_Quit();
  return 0;
}
