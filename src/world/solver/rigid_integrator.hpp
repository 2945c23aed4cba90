#pragma once

#include "world/solver/rigid_solver.hpp"
#include "world/solver/rigid_wall_clipping.hpp"

namespace jostle::detail {

/// The rigid bodies' final moves. It is a view.
struct RigidMoves {
  const RigidBodies* rigid = nullptr;
  std::span<const RigidMove> by_slot;  ///< Only those of rigid bodies are set.
};

/// Finds each rigid body's final move, from the rigid solver's result. `Integrator` then writes the positions
/// and the velocities with those of the crowd, and `turn_bodies` writes the angles.
class RigidIntegrator {
 public:
  RigidMoves integrate(const SweptBodies& bodies, const RigidBodies& rigid, const RigidContacts& contacts,
                       const RigidSolution& solution, Clearances& clearances);

 private:
  Buffer<RigidMove> moves_;
  PerWorker<RigidWallClipper> clippers_;
};

/// Gives the rigid bodies their new angles and angular velocities.
void turn_bodies(const RigidMoves& moves, BodyStore& store);

}  // namespace jostle::detail
