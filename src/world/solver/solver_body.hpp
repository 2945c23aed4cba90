#pragma once

#include "core/buffer.hpp"
#include "world/bodies/step_context.hpp"

namespace jostle::detail {

/// A body as the solver changes it, in one 16-byte load. It works in floats, on values that are small at any
/// distance from the origin. A body that turns has a `RigidMotion` instead.
struct SolverBody {
  float velocity_x = 0;
  float velocity_y = 0;
  /// How far it has moved in this step, over the duration of a substep. That is the sum of its velocities in
  /// the substeps so far.
  float moved_x = 0;
  float moved_y = 0;
};

/// What a body's velocity would be in this substep if no contact acted in it.
struct FreeVelocity {
  float x = 0;
  float y = 0;
};

/// The free velocity in the first substep, from the mean velocity and what gravity adds in the whole step.
[[nodiscard]] inline FreeVelocity first_free_velocity(Vec2 mean, Vec2 gravity_gain) {
  const Vec2 first = mean - gravity_gain * (kGravityInMean - 1.0 / kSubsteps);
  return {static_cast<float>(first.x), static_cast<float>(first.y)};
}

/// The free velocity one substep later.
[[nodiscard]] inline FreeVelocity next_free_velocity(FreeVelocity before, Vec2 gravity_gain) {
  return {before.x + static_cast<float>(gravity_gain.x / kSubsteps),
          before.y + static_cast<float>(gravity_gain.y / kSubsteps)};
}

/// The solver's result.
struct Solution {
  Buffer<SolverBody> bodies;  ///< By slot, and then the chunks' dummy bodies.
  /// By pair: the normal impulse, summed over the substeps. It is empty if no pair can report.
  Buffer<float> pair_impulses;
};

}  // namespace jostle::detail
