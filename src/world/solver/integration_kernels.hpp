#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/solver/solver_body.hpp"

#include <cstdint>

// The SIMD kernels that integrate bodies, by semi-implicit Euler. `gravity_gain` is that of each body in
// `slots`.

namespace jostle::detail {

// `free` may be null if there are only two substeps. The first one's free velocities are then found again
// from `starts`, which saves their memory.

/// Gives the solver's bodies their velocities for the first substep.
void start_velocities(const Motion* starts, GravityGain gravity_gain, Range slots, SolverBody* solved,
                      FreeVelocity* free);
/// Moves the solver's bodies through a substep, whose `substep_length` is given.
void integrate_positions(float length, Range slots, SolverBody* solved);
/// Starts the next substep: adds its gravity, and warm starts. The impulses on a body in the last substep add
/// up to the difference between its velocity and its free velocity. So this adds that difference again, and
/// needs no pass over the constraints.
void integrate_velocities(const Motion* starts, GravityGain gravity_gain, Range slots, SolverBody* solved,
                          FreeVelocity* free);

struct MoveJob {
  BodyColumns bodies;
  const SolverBody* solved = nullptr;
  int substeps = kSubsteps;
  unsigned irregular_flags = 0;  ///< Bodies with any of these are not regular.
  double most_push = 0;          ///< Nor are those that the solver has pushed further than this.
  Motion* ends = nullptr;
  float* clearances = nullptr;
};

/// A body is *regular* if it is slow, is far from terrain and has none of the job's irregular flags. This
/// writes the final motions of those bodies. It returns the furthest that one of them was pushed, and appends
/// the slots of the others to `irregular`. The scalar code for those gives the same bits wherever both could
/// be used.
double move_regular_bodies(const MoveJob& job, Range slots, Buffer<std::uint32_t>& irregular);

}  // namespace jostle::detail
