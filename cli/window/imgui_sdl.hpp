#pragma once

#include <SDL.h>

#include <takt/time/stopwatch.hpp>

#include "window/sdl_canvas.hpp"

struct ImGuiContext;

namespace takt::cli {

/// Dear ImGui on an SDL renderer. Packages of it come without their backends.
class ImGuiSdl {
 public:
  ImGuiSdl(SDL_Window& window, SDL_Renderer& renderer);
  ImGuiSdl(const ImGuiSdl&) = delete;
  ImGuiSdl& operator=(const ImGuiSdl&) = delete;
  ~ImGuiSdl();

  void handle(const SDL_Event& event);
  void begin_frame();
  void end_frame();
  /// Pixels to one of the window's units.
  [[nodiscard]] float density() const;

 private:
  SDL_Window& window_;
  SDL_Renderer& renderer_;
  ImGuiContext* context_;
  Owned<SDL_Texture, SDL_DestroyTexture> font_;
  DeltaClock clock_;
  std::vector<SDL_Event> waiting_;
};

}  // namespace takt::cli
