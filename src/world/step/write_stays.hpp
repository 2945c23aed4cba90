#pragma once

#include "world/world_state.hpp"

namespace jostle::detail {

/// Writes a chunk's stays into the log, from `chunk.first_visible` and `chunk.first_hidden`.
void write_stays(WorldState& world, const Chunk& chunk);

}  // namespace jostle::detail
