#pragma once

#include <jostle/core/vec2.hpp>

#include "viewer/sdl.hpp"

namespace jostle::cli {

/// Joins Dear ImGui to SDL. Packages of ImGui differ in which of its own backends they have, and in their
/// names.
class Panels {
 public:
  /// `renderer` must outlive this.
  explicit Panels(SDL_Renderer* renderer);
  Panels(const Panels&) = delete;
  Panels& operator=(const Panels&) = delete;
  ~Panels();

  /// Starts ImGui's frame. Returns whether the mouse is busy with a panel.
  [[nodiscard]] static bool begin(Vec2 screen, double elapsed, Vec2 pointer, bool left_button);
  /// Ends ImGui's frame, and draws it.
  void draw();

 private:
  SDL_Renderer* renderer_;
  SdlPointer<SDL_Texture> font_;
};

}  // namespace jostle::cli
