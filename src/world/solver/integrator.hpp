#pragma once

#include "world/broad_phase/refit.hpp"
#include "world/narrow_phase/manifolds.hpp"
#include "world/narrow_phase/touching_pair.hpp"
#include "world/solver/rigid_integrator.hpp"
#include "world/solver/solver_body.hpp"
#include "world/terrain/clearances.hpp"

namespace jostle::detail {

/// The integrator's result, besides the bodies' new motions.
struct Moves {
  PerChunk<ChunkDrift> drift;
  PerChunk<TouchingPairs> touching_terrain;
  TouchingPairs followers_touching_terrain;
};

/// Gives each body its final position and velocity, from the solver's result.
///
/// Only what the contacts changed is taken from the solver's floats, and is added to the body's own motion in
/// doubles. So a body that touches nothing moves in full precision. A SIMD kernel moves the bodies that are
/// in the open. The others are clipped to their walls, and their contacts with terrain are listed.
class Integrator {
 public:
  const Moves& integrate(const Solution& solution, const RigidMoves& rigid_moves, const Manifolds& manifolds,
                         const BodyIndex& index, SweptBodies& bodies, Clearances& clearances);

 private:
  Moves moves_;
  PerWorker<WallSet> walls_;
};

}  // namespace jostle::detail
