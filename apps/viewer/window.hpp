#pragma once

#include <jostle/core/error.hpp>

#include "viewer/camera.hpp"
#include "viewer/frame.hpp"
#include "viewer/input.hpp"

#include <memory>
#include <string>

namespace jostle::cli {

/// There is nowhere to show a window. The message says why.
class NoDisplay : public Error {
 public:
  using Error::Error;
};

/// A window that shows a frame, with Dear ImGui's panels over it. There can be one at a time.
class Window {
 public:
  /// With `vsync`, `end_frame` waits for the display, which makes motion even. Throws `NoDisplay`.
  Window(const std::string& title, bool vsync);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// In pixels.
  [[nodiscard]] Vec2 size() const;
  void set_title(const std::string& title);

  /// Waits until a frame is due, and reads the input. ImGui may be called from here to `end_frame`.
  [[nodiscard]] const Input& begin_frame();
  /// Throws `Error` if the system cannot show the frame.
  void end_frame(const Frame& frame);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A window with `vsync`, for a command that cannot do without one. With no display, it throws an `Error`
/// that starts with `need`.
[[nodiscard]] Window open_needed_window(const std::string& need);

/// Gives `camera` the window's size, and the pan and zoom of the mouse.
void steer_camera(Camera& camera, const Window& window, const Input& input);

}  // namespace jostle::cli
