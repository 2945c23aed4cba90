#pragma once

#include "world/narrow_phase/part_collider.hpp"
#include "world/narrow_phase/rigid_bodies.hpp"
#include "world/narrow_phase/rigid_contact_matcher.hpp"
#include "world/narrow_phase/rigid_pairs.hpp"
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
  /// What all the contacts of a meeting have in common.
  struct Parties {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    bool is_solid = true;
    bool reports = false;
    bool moves_a = false;
    bool moves_b = true;
  };

  void collide_pair(const SweptBodies& bodies, Pair slots, RigidBodies& rigid);
  /// The common case, of two convex bodies that close slowly.
  void collide_at_start(const SweptBodies& bodies, const RigidBodies& rigid, const Parties& parties,
                        double margin, double tolerance);
  void collide_parts(const SweptBodies& bodies, const RigidBodies& rigid, const Parties& parties,
                     const Meeting& meeting);
  void collide_walls(const SweptBodies& bodies, const RigidBodies& rigid, std::uint32_t number,
                     Clearances& clearances);
  void add(const SweptBodies& bodies, const RigidBodies& rigid, const Parties& parties,
           const Meeting& meeting, const PartContact& found);
  RigidContact& add_contact(const Parties& parties, const Manifold& manifold, Vec2 center_a, Vec2 center_b);
  /// Adds the state of the latest contact.
  void add_state(BodyId a, BodyId b, PartPair parts, bool is_warm);

  RigidContacts result_;
  RigidPairs pairs_;
  RigidContactMatcher matcher_;
  double warm_start_scale_ = 0;
  Buffer<Obstacle> obstacles_;
  PartCollider collider_;
};

}  // namespace jostle::detail
