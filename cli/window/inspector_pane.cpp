#include "window/inspector_pane.hpp"

#include <imgui.h>

#include "window/imgui_sdl.hpp"

namespace takt::cli {

class InspectorPane::Gui {
 public:
  Gui(SDL_Window& own, SDL_Renderer& renderer, Context& inspected)
      : window(own), imgui(own, renderer), inspector(inspected) {
    inspector.is_open = false;
  }

  SDL_Window& window;
  ImGuiSdl imgui;
  inspector::Inspector inspector;
};

InspectorPane::InspectorPane(SDL_Window& window, SDL_Renderer& renderer, Context& inspected)
    : gui_(std::make_unique<Gui>(window, renderer, inspected)) {}
InspectorPane::~InspectorPane() = default;

int InspectorPane::width() const {
  return gui_->inspector.is_open ? static_cast<int>(540 * gui_->imgui.density()) : 0;
}

void InspectorPane::handle(const SDL_Event& event) {
  bool& is_open = gui_->inspector.is_open;
  if (event.type != SDL_KEYDOWN || event.key.keysym.sym != SDLK_F3 || event.key.repeat != 0) {
    if (is_open) gui_->imgui.handle(event);
    return;
  }
  is_open = !is_open;
  int units = 0;
  SDL_GetWindowSize(&gui_->window, &units, nullptr);
  if (is_open && units == static_cast<int>(Canvas::size.x))
    SDL_SetWindowSize(&gui_->window, 1280, 720);
}

void InspectorPane::draw(App& app) {
  const bool is_open = gui_->inspector.is_open;
  if (is_open) {
    gui_->imgui.begin_frame();
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x - static_cast<float>(width()), 0});
    ImGui::SetNextWindowSizeConstraints({static_cast<float>(width()), screen.y},
                                        {static_cast<float>(width()), screen.y});
  }
  const std::optional<inspector::Scrubber> scrubber = app.scrubber();
  gui_->inspector.has_controls = app.takes_controls();
  gui_->inspector.draw([&] { app.step(); }, scrubber ? &*scrubber : nullptr);
  if (!is_open) return;
  gui_->imgui.end_frame();
  // The window's keys go to another context than the one that is shown.
  if (&app.inspected() != &app.ctx)
    app.ctx.events.set_captured(gui_->inspector.is_open && ImGui::GetIO().WantTextInput, false);
}

}  // namespace takt::cli
