#pragma once

#include "world/world_state.hpp"

#include <cstdint>

// Keeps the indexes in step with writes, so that queries see them at once.

namespace jostle::detail {

/// Call after adding a body, or changing its position, shape, layer or type.
void place(WorldState& world, std::uint32_t handle);
/// Call before removing a body or terrain, or changing a body's type.
void unplace(WorldState& world, std::uint32_t handle);
/// Moves a body, and those that follow it.
void teleport(WorldState& world, std::uint32_t handle, Vec2 position);
/// Makes a follower an ordinary body again.
void release_follower(WorldState& world, std::uint32_t handle);

}  // namespace jostle::detail
