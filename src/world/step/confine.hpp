#pragma once

#include "world/world_state.hpp"

namespace jostle::detail {

struct Outcome {
  Vec2 displacement;  ///< From the start of the last leg.
  Vec2 velocity;
};

/// Holds a body to the walls, which the solver alone does not promise, and notes its contacts with them.
/// `contacts` are the body's among the chunk's wall contacts.
void confine(WorldState& world, Chunk& chunk, std::uint32_t slot, Range contacts, WallSet& spare,
             Outcome& outcome);

}  // namespace jostle::detail
