#pragma once

#include "world/narrow_phase/band_collider.hpp"

namespace jostle::detail {

/// Turns each pair that has a rigid body, and each wall near one, into manifolds of one or two points.
///
/// Each band of bodies has a thread. Their contacts are then put in the order that a single band would have
/// given, since that order decides the colours, and so the result.
class RigidNarrowPhase {
 public:
  /// It admits the guests to `rigid`. The result is not `const`, because the solver accumulates its impulses
  /// there.
  RigidContacts& collide(const SweptBodies& bodies, const BodyIndex& index, const CandidatePairs& pairs,
                         const RigidContactCache& cache, double warm_start_scale, Clearances& clearances,
                         RigidBodies& rigid);

 private:
  struct Band : BandCollider {
    RunMarks places;  ///< Where each of its runs goes among all the contacts.
  };

  void join_bands(const RigidBodies& rigid, RigidContacts& result);

  RigidPairs pairs_;
  PaddedList<Band> bands_;
  RigidContacts joined_;
};

}  // namespace jostle::detail
