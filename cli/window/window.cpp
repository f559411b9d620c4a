#include <SDL.h>
#include <fmt/core.h>

#include <takt/adapters/sdl2.hpp>

#include "app.hpp"
#include "input_file.hpp"
#include "window/inspector_pane.hpp"
#include "window/sdl_canvas.hpp"

namespace takt::cli {
namespace {

[[noreturn]] void fail_to_open(std::string_view reason) {
  throw UsageError(fmt::format("cannot open a window: {}; add --headless to run without", reason));
}

struct Sdl {
  Sdl() {
    SDL_SetMainReady();  // the command has a main of its own, and does not link SDL2main
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0 || TTF_Init() != 0) {
      fail_to_open(SDL_GetError());
    }
    // With no display SDL draws into memory, which nobody would see.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (driver == "offscreen" && !SDL_getenv("SDL_VIDEODRIVER"))
      fail_to_open("there is no display");
  }
  Sdl(const Sdl&) = delete;
  Sdl& operator=(const Sdl&) = delete;
  ~Sdl() {
    TTF_Quit();
    SDL_Quit();
  }
};

// With vsync the pacer only guards against a driver that ignores it.
double pace_of(SDL_Window* window) {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode);
  return mode.refresh_rate > 0 ? mode.refresh_rate * 1.1 : 60;
}

}  // namespace

void run_in_window(App& first_app, const RunOptions& options, const std::string& title) {
  InputPlayer input(read_input_file(options.input_file));
  // An input file plays in simulated time, as it does headless, so it gives the same game.
  const bool simulated = !options.input_file.empty();
  const std::optional<double> fps = simulated ? options.fps.value_or(60) : options.fps;
  const Sdl sdl;
  const Owned<SDL_Window, SDL_DestroyWindow> window(
      SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                       static_cast<int>(Canvas::size.x), static_cast<int>(Canvas::size.y),
                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  if (!window) fail_to_open(SDL_GetError());
  const Owned<SDL_Renderer, SDL_DestroyRenderer> renderer(
      SDL_CreateRenderer(window.get(), -1, fps ? 0 : SDL_RENDERER_PRESENTVSYNC));
  if (!renderer) fail_to_open(SDL_GetError());

  App* app = &first_app;
  app->clipboard = [] { return std::string(Owned<char, SDL_free>(SDL_GetClipboardText()).get()); };
  SdlCanvas canvas(*renderer);
  std::optional<sdl2::Adapter> adapter(app->ctx.events);
  InspectorPane inspector(*window, *renderer, app->inspected());
  Pacer pacer{60};
  while (!options.seconds || app->ctx.time.real_elapsed() < *options.seconds) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) return;
      adapter->handle(event);
      inspector.handle(event);
    }
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window.get(), &width, &height);
    app->window_size = {static_cast<float>(width - inspector.width()), static_cast<float>(height)};
    const auto step = [&] { app->step(); };
    simulated ? input.play_frame(app->ctx, 1 / *fps, step) : app->ctx.advance(step);
    if (!app->frame()) return;
    if (app->successor) {
      app = app->successor;
      adapter.emplace(app->ctx.events);
    }

    canvas.begin(inspector.width());
    app->draw(canvas);
    canvas.flush();
    inspector.draw(*app);
    canvas.present();
    pacer.set_rate(fps ? *fps : pace_of(window.get()));
    pacer.wait();
  }
}

}  // namespace takt::cli
