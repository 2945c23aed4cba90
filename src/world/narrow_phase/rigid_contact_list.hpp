#pragma once

#include "world/narrow_phase/part_collider.hpp"
#include "world/narrow_phase/rigid_bodies.hpp"
#include "world/narrow_phase/rigid_contact_matcher.hpp"

namespace jostle::detail {

/// The points of a kernel's manifold, from the origin of `b`, whose centre of mass is at `center`.
[[nodiscard]] Manifold points_of(const RigidManifold& levers, Vec2 center);

/// Makes the solver's contacts from manifolds. It mixes their materials, gives them their impulses of the
/// last step, and keeps what the events need.
class RigidContactList {
 public:
  /// Empties the list. Each contact to come must have a body among `handles`. The old impulses are multiplied
  /// by `warm_start_scale`. `cache` must not change until `finish`.
  void start(const RigidContactCache& cache, Range handles, std::uint32_t handle_count,
             double warm_start_scale);
  /// Adds a kernel's manifold.
  void add(const SweptBodies& bodies, const RigidBodies& rigid, const RigidPair& pair,
           const RigidManifold& manifold, PartPair parts = {});
  /// Adds a `PartCollider`'s.
  void add(const SweptBodies& bodies, const RigidBodies& rigid, const RigidPair& pair, const Meeting& meeting,
           const PartContact& found);
  void finish() { matcher_.finish(); }

  [[nodiscard]] RigidContacts& result() { return result_; }

 private:
  /// Adds the state of the latest contact.
  void add_state(BodyId a, BodyId b, PartPair parts, bool is_warm);
  void report_latest(const SweptBodies& bodies, const RigidBody& other, const RigidBody& own, PartPair parts);

  RigidContacts result_;
  RigidContactMatcher matcher_;
  float warm_start_scale_ = 0;
};

}  // namespace jostle::detail
