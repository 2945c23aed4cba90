#include "viewer/panels.hpp"

#include <imgui.h>

#include <algorithm>

namespace jostle::cli {
namespace {

SDL_Texture* make_font(SDL_Renderer* renderer) {
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
  SDL_Texture* font =
      SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
  SDL_UpdateTexture(font, nullptr, pixels, 4 * width);
  SDL_SetTextureBlendMode(font, SDL_BLENDMODE_BLEND);
  return font;
}

// The font is the only texture that panels use.
void draw_list(SDL_Renderer* renderer, SDL_Texture* font, const ImDrawList& list) {
  constexpr int kStride = sizeof(ImDrawVert);
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const ImVec4 box = command.ClipRect;
    const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y), static_cast<int>(box.z - box.x),
                        static_cast<int>(box.w - box.y)};
    if (command.ElemCount == 0 || clip.w <= 0 || clip.h <= 0) continue;
    SDL_RenderSetClipRect(renderer, &clip);
    const ImDrawVert& first = list.VtxBuffer.front();
    SDL_RenderGeometryRaw(renderer, font, &first.pos.x, kStride,
                          reinterpret_cast<const SDL_Color*>(&first.col), kStride, &first.uv.x, kStride,
                          list.VtxBuffer.Size, list.IdxBuffer.Data + command.IdxOffset,
                          static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
  }
}

}  // namespace

Panels::Panels(SDL_Renderer* renderer) : renderer_(renderer) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;  // Leave no file in the user's folder.
  ImGui::GetStyle().WindowBorderSize = 0;
  ImGui::GetStyle().AntiAliasedLinesUseTex = false;  // That needs a filter which SDL's own renderer lacks.
  font_.reset(make_font(renderer));
}

Panels::~Panels() { ImGui::DestroyContext(); }

bool Panels::begin(Vec2 screen, double elapsed, Vec2 pointer, bool left_button) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(screen.x), static_cast<float>(screen.y)};
  io.DeltaTime = std::max(static_cast<float>(elapsed), 1e-6F);
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;  // The window gives one change of a button to a frame.
  io.AddMousePosEvent(static_cast<float>(pointer.x), static_cast<float>(pointer.y));
  io.AddMouseButtonEvent(ImGuiMouseButton_Left, left_button);
#else
  io.MousePos = {static_cast<float>(pointer.x), static_cast<float>(pointer.y)};
  io.MouseDown[ImGuiMouseButton_Left] = left_button;
#endif
  ImGui::NewFrame();
  return io.WantCaptureMouse;
}

void Panels::draw() {
  ImGui::Render();
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int i = 0; i < data.CmdListsCount; ++i) draw_list(renderer_, font_.get(), *data.CmdLists[i]);
  SDL_RenderSetClipRect(renderer_, nullptr);
}

}  // namespace jostle::cli
