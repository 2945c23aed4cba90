#pragma once

#include "world/narrow_phase/touching_pair.hpp"
#include "world/solver/rigid_solver.hpp"

namespace jostle::detail {

/// Lists the rigid contacts that touched in this step. A compound lists a pair once for each of its parts,
/// and the event stage merges those.
class RigidTouches {
 public:
  const TouchingPairs& list(const SweptBodies& bodies, const CandidatePairs& pairs, const RigidBodies& rigid,
                            const RigidContacts& contacts, const RigidSolution& solution);

 private:
  void add_bent_paths(const SweptBodies& bodies, const CandidatePairs& pairs);

  TouchingPairs touching_;
};

}  // namespace jostle::detail
