#pragma once

#include "world/narrow_phase/manifolds.hpp"
#include "world/solver/solver_body.hpp"

#include <span>

// The contact constraint between a body and static geometry, with friction. The formulas are those of
// contact_kernels.cpp, but a wall is rigid and takes no share of the impulse. Walls are solved after the
// pairs in each substep and in the relax pass, so that they have the last word. They are few, so this code is
// scalar.

namespace jostle::detail {

// `length` is the `substep_length`.

void warm_start_walls(std::span<const WallManifold> manifolds, float length, SolverBody* bodies);
/// `adds_to_totals` is false in the last substep, whose impulses `relax_walls` corrects and then adds.
void solve_walls(std::span<WallManifold> manifolds, float length, SolverBody* bodies, bool adds_to_totals);
/// After the last substep: takes out the velocity that the pairs' relaxing has left towards loaded walls.
void relax_walls(std::span<WallManifold> manifolds, float length, SolverBody* bodies);

}  // namespace jostle::detail
