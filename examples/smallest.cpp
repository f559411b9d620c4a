// The smallest SDL2 game: arrows or WASD move a square, and Escape quits.

#include <SDL.h>

#include <takt/adapters/sdl2.hpp>
#include <takt/takt.hpp>

int main(int /*argc*/, char** /*argv*/) {
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  if (SDL_CreateWindowAndRenderer(640, 480, 0, &window, &renderer) != 0) return 1;

  takt::Context ctx;
  takt::sdl2::Adapter adapter{ctx.events};
  takt::Pacer pacer{144};
  takt::Interpolated<takt::Vec2> place{{300, 220}};

  while (!ctx.pressed(takt::Key::Escape) && !SDL_QuitRequested()) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) adapter.handle(event);
    ctx.advance(
        [&] { place.set(place.current() + ctx.input.movement() * (300 * ctx.time.delta())); });

    const takt::Vec2 drawn = place.at(ctx.time.blend());
    const SDL_FRect square{drawn.x, 440 - drawn.y, 40, 40};
    SDL_SetRenderDrawColor(renderer, 13, 16, 33, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 77, 227, 255, 255);
    SDL_RenderFillRectF(renderer, &square);
    SDL_RenderPresent(renderer);
    pacer.wait();
  }
  SDL_Quit();
  return 0;
}
