#pragma once

#include "play/game/level.hpp"

#include <optional>

namespace jostle::cli {

/// A place on a floor where the hero can stand, if there is one. It prefers one within the map and with room
/// to run and jump, and of those the leftmost and lowest.
[[nodiscard]] std::optional<Vec2> find_free_spot(const Level& level);

}  // namespace jostle::cli
