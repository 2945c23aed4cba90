#pragma once

#include "world/narrow_phase/packed_collider.hpp"
#include "world/narrow_phase/rigid_pairs.hpp"
#include "world/terrain/clearances.hpp"

namespace jostle::detail {

/// Lists the solid obstacles within `reach` of a rigid body's circle as it moves by `travel`, in a repeatable
/// order. It leaves out the one-way platforms that do not hold the body.
void list_solid_obstacles(const SweptBodies& bodies, const RigidBody& body, const Terrain& terrain,
                          Vec2 travel, double reach, Buffer<Obstacle>& obstacles);

/// Turns each pair that has a rigid body, and each wall near one, into manifolds of one or two points. SIMD
/// kernels take the slow pairs of small convex shapes, and a `PartCollider` takes the rest.
class RigidNarrowPhase {
 public:
  /// It admits the guests to `rigid`. The result is not `const`, because the solver accumulates its impulses
  /// there.
  RigidContacts& collide(const SweptBodies& bodies, const BodyIndex& index, const CandidatePairs& pairs,
                         const RigidContactCache& cache, double warm_start_scale, Clearances& clearances,
                         RigidBodies& rigid);

 private:
  [[nodiscard]] Buffer<RigidPair>& pairs_of(RigidBodies::Kind kind) {
    return by_kind_[static_cast<std::size_t>(kind)];
  }
  /// Finds the rule of each pair, and lists it by its kind.
  void sort_out(const SweptBodies& bodies, std::span<const Pair> handles, RigidBodies& rigid);
  void collide_parts(const SweptBodies& bodies, const RigidBodies& rigid, const RigidPair& pair);
  /// Returns what `RigidContacts::wall_gaps` holds.
  double collide_walls(const SweptBodies& bodies, const RigidBodies& rigid, std::uint32_t number,
                       Clearances& clearances);

  RigidContactList contacts_;
  RigidPairs pairs_;
  std::array<Buffer<RigidPair>, 4> by_kind_;
  PackedCollider packed_collider_;
  Buffer<Obstacle> obstacles_;
  PartCollider collider_;
};

}  // namespace jostle::detail
