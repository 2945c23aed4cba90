#pragma once

#include "world/broad_phase/body_index.hpp"
#include "world/narrow_phase/part_collider.hpp"
#include "world/narrow_phase/rigid_bodies.hpp"
#include "world/narrow_phase/rigid_contact.hpp"
#include "world/terrain/clearances.hpp"

namespace jostle::detail {

/// Lists the solid obstacles within `reach` of a rigid body's circle as it moves by `travel`, in a repeatable
/// order. It leaves out the one-way platforms that do not hold the body.
void list_solid_obstacles(const SweptBodies& bodies, const RigidBody& body, const Terrain& terrain,
                          Vec2 travel, double reach, Buffer<Obstacle>& obstacles);

/// Turns each pair that has a rigid body, and each wall near one, into manifolds of one or two points.
class RigidNarrowPhase {
 public:
  /// It admits the guests to `rigid`. The result is not `const`, because the solver accumulates its impulses
  /// there.
  RigidContacts& collide(const SweptBodies& bodies, const BodyIndex& index, const CandidatePairs& pairs,
                         const RigidContactCache& cache, double warm_start_scale, Clearances& clearances,
                         RigidBodies& rigid);

 private:
  void list_pairs(const SweptBodies& bodies, const BodyIndex& index, const CandidatePairs& pairs);
  void collide_pair(const SweptBodies& bodies, Pair slots, RigidBodies& rigid);
  void collide_walls(const SweptBodies& bodies, const RigidBodies& rigid, std::uint32_t number,
                     Clearances& clearances);
  /// Adds the contact, given the numbers and the flags in `contact`.
  void add(const SweptBodies& bodies, const RigidBodies& rigid, const Meeting& meeting,
           const PartContact& found, RigidContact contact);
  void warm_start(const BodyStore& store, const RigidContactCache& cache, double scale);

  RigidContacts result_;
  Buffer<Pair> pairs_;
  Buffer<Obstacle> obstacles_;
  PartCollider collider_;
  PathSearch search_;
  // The cached contacts of each body `b`, as a linked list from its handle.
  Buffer<std::uint32_t> first_cached_;
  Buffer<std::uint32_t> next_cached_;
};

}  // namespace jostle::detail
