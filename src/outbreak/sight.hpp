#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/world/terrain.hpp>

namespace jostle::outbreak {

/// Whether no building lies between two points of a city, which a `World` must have accepted.
[[nodiscard]] bool is_in_sight(const TileGridDef& city, Vec2 from, Vec2 to);

}  // namespace jostle::outbreak
