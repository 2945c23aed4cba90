#pragma once

#include "world/world_state.hpp"

// The solver's contacts with static geometry. They are rigid, and are solved after the pairs, so that walls
// have the last word.

namespace jostle::detail {

/// How far the solver may push a body off its last leg before the walls found for it no longer hold.
[[nodiscard]] inline double wall_margin(const WorldState& world, const Traits& body, Vec2 start,
                                        Vec2 displacement) {
  return WallSet::margin(body.radius, length(displacement)) + 2 * tolerance(world.bodies.width(body), start);
}

/// Finds the walls near each of the chunk's bodies, and gives the bodies the pushes of the last step.
void find_wall_contacts(WorldState& world, Chunk& chunk, Worker& worker, float history_scale);

/// `is_final` says that no later pass will correct this substep's pushes.
void solve_wall_contacts(Chunk& chunk, SolverBody* bodies, bool is_final);
/// After the last substep's move.
void finish_wall_contacts(Chunk& chunk, SolverBody* bodies);

}  // namespace jostle::detail
