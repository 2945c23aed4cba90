#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/narrow_phase/contact_cache.hpp"
#include "world/narrow_phase/manifolds.hpp"
#include "world/terrain/clearances.hpp"

namespace jostle::detail {

// A body is at most two radii wide, so this says that one which skips the search misses no wall.
static_assert(WallSet::kMarginAtRest + kMostLift * 2 * kToleranceShare <= kWallReachInRadii);

/// How far the solver may push a body off its last leg before the walls found for that leg no longer hold.
[[nodiscard]] inline double wall_margin(const SweptBodies& bodies, std::uint32_t slot, Vec2 start,
                                        Vec2 displacement) {
  return WallSet::margin(bodies[slot].radius, length(displacement)) +
         kMostLift * tolerance(bodies.width(slot), start);
}

/// Makes a manifold for each wall near the path of each dynamic body. One collider serves one thread.
class WallCollider {
 public:
  void collide(const SweptBodies& bodies, const ContactCache& cache, Range slots, Clearances& clearances,
               ChunkManifolds& out);

 private:
  void add_manifolds(const SweptBodies& bodies, const ContactCache& cache, std::uint32_t slot,
                     std::span<const Wall> walls, ChunkManifolds& out);

  WallSet walls_;
  Buffer<std::uint32_t> near_slots_;
  Buffer<CachedWall> unclaimed_;
};

}  // namespace jostle::detail
