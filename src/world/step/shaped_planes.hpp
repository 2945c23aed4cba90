#pragma once

#include "world/world_state.hpp"

namespace jostle::detail {

/// Replaces the planes of a chunk's seated pairs that are not of two circles.
void find_shaped_planes(WorldState& world, const Chunk& chunk, Worker& worker);

}  // namespace jostle::detail
