#pragma once

// What the manual's examples take for granted.

#include <SDL.h>

#include <imgui.h>

#include <cassert>

#include "support/game.hpp"

// NOLINTBEGIN(google-global-names-in-headers)
using namespace std::chrono_literals;
using takt::Clock;
using takt::Key;
// NOLINTEND(google-global-names-in-headers)

class Manual : public takt::test::Game {
 protected:
  Manual() {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1280, 720};
    io.Fonts->Build();
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  }
  ~Manual() override { ImGui::DestroyContext(gui_); }

  /// True for a few frames.
  bool running() { return ++frames_ < 5; }

  /// Closes the window after a few frames.
  void SDL_RenderPresent(SDL_Renderer* renderer) {  // NOLINT(readability-identifier-naming)
    ::SDL_RenderPresent(renderer);
    SDL_Event quit{.type = SDL_QUIT};
    if (!running()) frames_ = 0, SDL_PushEvent(&quit);
  }

  static void play_sound(const char* /*name*/, double /*from_seconds*/) {}
  static void jump() {}
  static void spawn() {}
  template <class T>
  static void draw(const T& /*what*/) {}

 private:
  ImGuiContext* gui_ = ImGui::CreateContext();
  int frames_ = 0;
};
