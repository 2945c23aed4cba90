#pragma once

#include <jostle/core/vec2.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace jostle::cli {

/// The keys that a window reports. W, A, S and D count as arrows, and Home as F.
enum class Key : std::uint8_t {
  kLeft,
  kRight,
  kUp,
  kDown,
  kSpace,
  kPeriod,
  kPlus,
  kMinus,
  kB,
  kF,
  kG,
  kN,
  kO,
  kQ,
  kR,
  kX
};

/// What the user did since the last frame, less what a panel took.
struct Input {
  double elapsed = 0;        ///< Seconds.
  bool closed = false;       ///< By the window's button, or Escape.
  std::vector<Key> pressed;  ///< In order, without a held key's repeats.
  std::vector<Key> held;
  Vec2 pointer;                     ///< In pixels, like the next two.
  Vec2 drag;                        ///< With any button.
  std::optional<Vec2> click;        ///< Of the left button, with no drag.
  std::optional<Vec2> grip;         ///< Where the left button is held.
  std::optional<Vec2> right_click;  ///< With no drag.
  double zoom = 1;                  ///< The factor that the wheel asks for.

  /// True too for a tap that began and ended within the frame.
  [[nodiscard]] bool is_down(Key key) const {
    return std::ranges::count(held, key) + std::ranges::count(pressed, key) > 0;
  }
  /// -1, 0 or 1.
  [[nodiscard]] int axis(Key less, Key more) const { return int{is_down(more)} - int{is_down(less)}; }
};

}  // namespace jostle::cli
