#pragma once

#include <SDL.h>

#include <memory>

#include "app.hpp"

namespace takt::cli {

/// The inspector, on the right of the window while F3 has it open.
class InspectorPane {
 public:
  InspectorPane(SDL_Window& window, SDL_Renderer& renderer, Context& inspected);
  InspectorPane(const InspectorPane&) = delete;
  InspectorPane& operator=(const InspectorPane&) = delete;
  ~InspectorPane();

  void handle(const SDL_Event& event);
  /// The pixels that it takes.
  [[nodiscard]] int width() const;
  void draw(App& app);

 private:
  class Gui;
  std::unique_ptr<Gui> gui_;
};

}  // namespace takt::cli
