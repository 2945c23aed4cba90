#pragma once

#include "world/bodies/collision_filter.hpp"
#include "world/bodies/step_context.hpp"
#include "world/broad_phase/body_index.hpp"
#include "world/sleep/islands.hpp"
#include "world/terrain/terrain.hpp"

namespace jostle::detail {

/// Marks a body's island to wake, if it sleeps, and makes it rest anew.
void stir(std::uint32_t handle, const BodyStore& bodies, Islands& islands);
/// The same for all that the body is joined to.
void stir_partners(std::uint32_t handle, const BodyStore& bodies, Islands& islands);

/// Wakes the islands that this step may move: those that writes have marked, and those within reach of an
/// active body. Sleepers take no part in the rest of a step, so this must come first.
class Waking {
 public:
  /// `is_character(handle)` says which bodies always count as active. The woken islands' contacts go back in
  /// `cache`.
  void wake(const CollisionFilter& filter, const StepContext& context, const Terrain& terrain,
            FunctionRef<bool(std::uint32_t)> is_character, Islands& islands, BodyStore& bodies,
            BodyIndex& index, RigidContactCache& cache);

 private:
  void wake_marked(double dt, Islands& islands, BodyStore& bodies, BodyIndex& index,
                   RigidContactCache& cache);

  Buffer<std::uint32_t> marked_;
};

}  // namespace jostle::detail
