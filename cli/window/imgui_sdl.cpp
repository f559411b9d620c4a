#include "window/imgui_sdl.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>

namespace takt::cli {
namespace {

// Enough to edit a number.
constexpr std::array<std::pair<SDL_Keycode, ImGuiKey>, 10> editing_keys{
    {{SDLK_LEFT, ImGuiKey_LeftArrow},
     {SDLK_RIGHT, ImGuiKey_RightArrow},
     {SDLK_HOME, ImGuiKey_Home},
     {SDLK_END, ImGuiKey_End},
     {SDLK_DELETE, ImGuiKey_Delete},
     {SDLK_BACKSPACE, ImGuiKey_Backspace},
     {SDLK_RETURN, ImGuiKey_Enter},
     {SDLK_KP_ENTER, ImGuiKey_Enter},
     {SDLK_ESCAPE, ImGuiKey_Escape},
     {SDLK_a, ImGuiKey_A}}};

void set_key(ImGuiIO& io, const SDL_KeyboardEvent& event) {
  const bool control = (event.keysym.mod & KMOD_CTRL) != 0;
#if IMGUI_VERSION_NUM >= 18900
  io.AddKeyEvent(ImGuiMod_Ctrl, control);
#else
  io.KeyCtrl = control;
#endif
  for (const auto& [code, key] : editing_keys) {
    if (code != event.keysym.sym) continue;
#if IMGUI_VERSION_NUM >= 18900
    io.AddKeyEvent(key, event.type == SDL_KEYDOWN);
#else
    io.KeyMap[key] = key;
    io.KeysDown[key] = event.type == SDL_KEYDOWN;
#endif
  }
}

ImVec4 to_imgui(Color color) {
  return ImColor(static_cast<int>(color.rgb >> 16), static_cast<int>(color.rgb >> 8 & 255),
                 static_cast<int>(color.rgb & 255), static_cast<int>(color.alpha * 255));
}

void set_style(ImGuiStyle& style) {
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 4};
  style.FrameRounding = style.GrabRounding = 4;
  style.WindowBorderSize = 0;
  style.Colors[ImGuiCol_Text] = to_imgui(palette::white);
  style.Colors[ImGuiCol_TextDisabled] = to_imgui(palette::dim);
  style.Colors[ImGuiCol_WindowBg] = to_imgui(palette::floor);
  style.Colors[ImGuiCol_FrameBg] = to_imgui(palette::night);
  style.Colors[ImGuiCol_SliderGrab] = to_imgui(palette::cyan.faded(0.3F));
  for (const int color :
       {ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg, ImGuiCol_Tab})
    style.Colors[color] = to_imgui(palette::line);
}

}  // namespace

ImGuiSdl::ImGuiSdl(SDL_Window& window, SDL_Renderer& renderer)
    : window_(window), renderer_(renderer), context_(ImGui::CreateContext()) {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  ImFontConfig crisp;
  crisp.OversampleH = 1;
  crisp.PixelSnapH = true;
  io.Fonts->AddFontFromFileTTF(font_file(TextStyle::Regular).c_str(), std::round(15 * density()),
                               &crisp);
  set_style(ImGui::GetStyle());
  ImGui::GetStyle().ScaleAllSizes(density());

  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
  font_.reset(SDL_CreateTexture(&renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width,
                                height));
  SDL_UpdateTexture(font_.get(), nullptr, pixels, 4 * width);
  SDL_SetTextureBlendMode(font_.get(), SDL_BLENDMODE_BLEND);
}

ImGuiSdl::~ImGuiSdl() { ImGui::DestroyContext(context_); }

float ImGuiSdl::density() const {
  int pixels = 0;
  int units = 0;
  SDL_GetRendererOutputSize(&renderer_, &pixels, nullptr);
  SDL_GetWindowSize(&window_, &units, nullptr);
  return std::max(
      std::round(static_cast<float>(pixels) * 4 / static_cast<float>(std::max(units, 1))) / 4,
      1.0F);
}

void ImGuiSdl::handle(const SDL_Event& event) { waiting_.push_back(event); }

void ImGuiSdl::begin_frame() {
  ImGuiIO& io = ImGui::GetIO();
  // Older releases see only the state at each frame, so a frame takes one press or release.
  auto next = waiting_.begin();
  for (bool has_edge = false; next != waiting_.end() && !has_edge; ++next) {
    const bool is_button = next->type == SDL_MOUSEBUTTONDOWN || next->type == SDL_MOUSEBUTTONUP;
    const bool is_key = next->type == SDL_KEYDOWN || next->type == SDL_KEYUP;
    has_edge = is_button || (is_key && next->key.repeat == 0);
    if (is_key) set_key(io, next->key);
    if (is_button)
      io.MouseDown[next->button.button == SDL_BUTTON_LEFT ? 0 : 1] =
          next->type == SDL_MOUSEBUTTONDOWN;
    if (next->type == SDL_MOUSEWHEEL) io.MouseWheel += next->wheel.preciseY;
    if (next->type == SDL_TEXTINPUT) io.AddInputCharactersUTF8(next->text.text);
    if (next->type == SDL_MOUSEMOTION)
      io.MousePos = {static_cast<float>(next->motion.x) * density(),
                     static_cast<float>(next->motion.y) * density()};
  }
  waiting_.erase(waiting_.begin(), next);

  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(&renderer_, &width, &height);
  io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
  io.DeltaTime = std::max(clock_.delta(), 1e-4F);
  ImGui::NewFrame();
}

void ImGuiSdl::end_frame() {
  ImGui::Render();
  const ImDrawData& data = *ImGui::GetDrawData();
  SDL_RenderSetViewport(&renderer_, nullptr);
  for (int i = 0; i < data.CmdListsCount; ++i) {
    const ImDrawList& list = *data.CmdLists[i];
    const ImDrawVert* vertices = list.VtxBuffer.Data;
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const ImVec4 box = command.ClipRect;
      const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y),
                          static_cast<int>(box.z - box.x), static_cast<int>(box.w - box.y)};
      if (command.ElemCount == 0 || clip.w <= 0 || clip.h <= 0) continue;
      SDL_RenderSetClipRect(&renderer_, &clip);
      constexpr int stride = sizeof(ImDrawVert);
      SDL_RenderGeometryRaw(&renderer_, font_.get(), &vertices->pos.x, stride,
                            reinterpret_cast<const SDL_Color*>(&vertices->col), stride,
                            &vertices->uv.x, stride, list.VtxBuffer.Size,
                            list.IdxBuffer.Data + command.IdxOffset,
                            static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
    }
  }
  SDL_RenderSetClipRect(&renderer_, nullptr);
}

}  // namespace takt::cli
