#pragma once

#include "play/game/game.hpp"
#include "viewer/camera.hpp"
#include "viewer/frame.hpp"

namespace jostle::cli {

inline constexpr Color kHeroColor{70, 160, 255};

/// Draws the current scene. The overlay adds what the world knows: edges, sensors and contacts.
void draw_game(Frame& frame, const Camera& camera, const Game& game, bool overlay);

}  // namespace jostle::cli
