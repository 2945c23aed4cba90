#pragma once

#include "world/narrow_phase/pair_manifolds.hpp"
#include "world/narrow_phase/wall_manifolds.hpp"

namespace jostle::detail {

/// Turns each solid candidate pair, and each wall near a dynamic body, into a manifold.
///
/// The contacts are speculative: a pair that is still apart gets a manifold too, and the solver lets it close
/// its gap and no more. So a body that the solver pushes cannot pass through a neighbour.
class NarrowPhase {
 public:
  /// The result is not `const`, because the solver accumulates its impulses there.
  Manifolds& collide(const SweptBodies& bodies, const BodyIndex& index, const CandidatePairs& pairs,
                     const ContactCache& cache, Clearances& clearances);

 private:
  struct Colliders {
    PairCollider pairs;
    WallCollider walls;
  };

  void make_room(const CandidatePairs& pairs, bool with_friction);

  Manifolds manifolds_;
  PerWorker<Colliders> colliders_;
};

}  // namespace jostle::detail
