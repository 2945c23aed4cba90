#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/narrow_phase/contact_cache.hpp"
#include "world/narrow_phase/manifolds.hpp"
#include "world/solver/chunk_coloring.hpp"
#include "world/solver/contact_kernels.hpp"
#include "world/solver/rigid_solver.hpp"
#include "world/solver/solver_body.hpp"

namespace jostle::detail {

/// Finds velocities and displacements that keep the bodies apart.
///
/// It is a sequential impulse solver with substeps and soft contacts, of the family of Box2D's soft step:
///
///   warm start       apply the last step's impulses
///   each substep     solve every constraint once, move the bodies, and add gravity and the same impulses
///                    again, which warm starts the next (`integrate_velocities`)
///   relax            solve once more without the springs, and push out what overlap is left
///
/// It works on velocities, since a solver on positions alone explodes under a deep crowd. Each kind of
/// constraint has a file of its own, and is called from each of those three passes:
///
///   contact_kernels.cpp    contacts and friction between two moving bodies
///   wall_constraints.cpp   contacts and friction with static geometry
///   rigid_solver.cpp       all that involves a rigid body, in substeps of its own
class Solver {
 public:
  /// Leaves the accumulated impulses in `manifolds`, and replaces the contents of `cache` with them. `rigid`
  /// must have been prepared.
  const Solution& solve(const SweptBodies& bodies, const CandidatePairs& pairs, Manifolds& manifolds,
                        ContactCache& cache, RigidSolver& rigid);

 private:
  void prepare(const SweptBodies& bodies, const CandidatePairs& pairs, const Manifolds& manifolds);
  void warm_start(const SweptBodies& bodies, Manifolds& manifolds, RigidSolver& rigid);
  void run_substep(int substep, const SweptBodies& bodies, Manifolds& manifolds, RigidSolver& rigid);
  void relax(const SweptBodies& bodies, const CandidatePairs& pairs, Manifolds& manifolds,
             ContactCache& cache, RigidSolver& rigid);

  [[nodiscard]] FreeVelocity* free_velocities() {
    return free_velocities_.empty() ? nullptr : free_velocities_.data();
  }
  void add_to_totals(const Manifolds& manifolds, BatchRange range, bool is_first);
  void list_totals(const ChunkPairs& pairs, const Manifolds& manifolds, const ContactCache& cache);

  Solution solution_;
  ChunkColoring coloring_;
  Buffer<FreeVelocity> free_velocities_;  // By slot. It is empty with two substeps.
  // For each batch, the normal impulses of the substeps that have ended. It is empty if no pair can report.
  Buffer<Lanes<float>> earlier_impulses_;
  Buffer<float> largest_impulses_;  // By chunk.
  SubstepSize size_;
};

}  // namespace jostle::detail
