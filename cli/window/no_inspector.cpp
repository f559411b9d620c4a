#include "window/inspector_pane.hpp"

namespace takt::cli {

class InspectorPane::Gui {};

InspectorPane::InspectorPane(SDL_Window& /*window*/, SDL_Renderer& /*renderer*/,
                             Context& /*inspected*/) {}
InspectorPane::~InspectorPane() = default;
int InspectorPane::width() const { return 0; }
void InspectorPane::draw(App& /*app*/) {}

void InspectorPane::handle(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_F3)
    std::fputs("takt: this build has no inspector, which needs Dear ImGui\n", stderr);
}

}  // namespace takt::cli
