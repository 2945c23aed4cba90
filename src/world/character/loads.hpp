#pragma once

#include "world/bodies/pushes.hpp"
#include "world/bodies/step_context.hpp"
#include "world/broad_phase/placement.hpp"
#include "world/character/character_world.hpp"

namespace jostle::detail {

/// Takes along what lies on the bodies that characters have pushed.
///
/// A pushed body has no velocity, so the solver's friction would not move its load. Here each load has a
/// slide velocity u, which Coulomb friction brings towards that of the surface under it:
///
///   u ← u + clamp(surface − u, ± μ (g·n) dt)
///
/// The load is then pushed by u dt, as a character would push it, and so becomes a moving surface itself. A
/// load that leaves its support keeps u as an ordinary velocity.
class Loads {
 public:
  /// Uses up `pushes.shifts`, and returns them with those of the loads added.
  const VectorsByHandle& carry(const CharacterWorld& world, const StepContext& context,
                               const Placement& placement, Pushes& pushes);

 private:
  VectorsByHandle shifts_;
};

}  // namespace jostle::detail
