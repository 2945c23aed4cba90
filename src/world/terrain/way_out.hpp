#pragma once

#include "world/terrain/terrain.hpp"
#include "world/terrain/wall_set.hpp"

namespace jostle::detail {

/// The nearest position at which `mover` is free of the terrain. It is `position` itself if that is free
/// within the tolerance, or if there is no room anywhere.
[[nodiscard]] Vec2 way_out(WallSet& walls, Mover mover, Vec2 position);

}  // namespace jostle::detail
