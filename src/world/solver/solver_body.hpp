#pragma once

#include "core/buffer.hpp"
#include "world/bodies/step_context.hpp"

namespace jostle::detail {

/// A body as the solver changes it, in one 16-byte load. It works in floats, on values that are small at any
/// distance from the origin. A body that turns has a `RigidMotion` instead.
struct SolverBody {
  float velocity_x = 0;
  float velocity_y = 0;
  /// How far it has moved in this step, over the duration of a usual substep.
  float moved_x = 0;
  float moved_y = 0;
};

/// What a body's velocity would be in this substep if no contact acted in it.
struct FreeVelocity {
  float x = 0;
  float y = 0;
};

/// The duration of one of this many substeps, in *usual substeps*, of which a step has `kSubsteps`.
/// Separations, moves and impulses are always measured by the usual substep, so only the solver knows how
/// many it takes.
[[nodiscard]] constexpr float substep_length(int substeps) {
  return float{kSubsteps} / static_cast<float>(substeps);
}

/// The velocity that gravity adds to a body in a step, and how the substeps share it.
struct GravityGain {
  Vec2 whole;
  int substeps = kSubsteps;

  [[nodiscard]] Vec2 per_substep() const { return whole / substeps; }
  /// From the free velocity in the first substep to the body's mean velocity.
  [[nodiscard]] Vec2 first_to_mean() const { return whole * (kGravityInMean - 1.0 / substeps); }
  /// From that mean velocity to the mean of the substeps' free velocities.
  [[nodiscard]] Vec2 mean_to_solved() const { return whole * (gravity_in_mean(substeps) - kGravityInMean); }
};

[[nodiscard]] inline FreeVelocity first_free_velocity(Vec2 mean, const GravityGain& gain) {
  const Vec2 first = mean - gain.first_to_mean();
  return {static_cast<float>(first.x), static_cast<float>(first.y)};
}

/// The free velocity one substep later.
[[nodiscard]] inline FreeVelocity next_free_velocity(FreeVelocity before, const GravityGain& gain) {
  const Vec2 added = gain.per_substep();
  return {before.x + static_cast<float>(added.x), before.y + static_cast<float>(added.y)};
}

/// The solver's result.
struct Solution {
  Buffer<SolverBody> bodies;  ///< By slot, and then the chunks' dummy bodies.
  /// By pair: the normal impulse, summed over the substeps. It is empty if no pair can report.
  Buffer<float> pair_impulses;
};

}  // namespace jostle::detail
