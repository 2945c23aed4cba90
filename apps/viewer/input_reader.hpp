#pragma once

#include "viewer/input.hpp"
#include "viewer/sdl.hpp"

namespace jostle::cli {

/// Turns SDL's events into each frame's `Input`, and shares the mouse with the panels.
class InputReader {
 public:
  /// Also starts ImGui's frame.
  [[nodiscard]] const Input& read(Vec2 screen, double elapsed);

 private:
  // A button that went down outside the panels.
  struct Grip {
    Uint8 button = 0;
    Vec2 place;
    bool has_moved = false;
  };

  std::optional<SDL_MouseButtonEvent> poll();
  void take_key(const SDL_KeyboardEvent& event);
  void drag();
  void take_button(const SDL_MouseButtonEvent& event, bool is_on_panel);

  Input input_;
  std::optional<Grip> grip_;
  bool left_button_ = false;
};

}  // namespace jostle::cli
