#pragma once

#include "world/bodies/pushes.hpp"
#include "world/bodies/swept_bodies.hpp"
#include "world/broad_phase/candidate_pairs.hpp"
#include "world/narrow_phase/manifolds.hpp"

namespace jostle::detail {

/// Finds the contacts that characters' moves are opening.
///
/// A character stands still during a step, and jumps ahead between two. A body that presses after it would be
/// stopped dead each time it caught up, fall behind, and catch up again, with a begin and an end each time.
/// So the solver lets such a body keep as much speed as the character is making away with.
class RecedingFinder {
 public:
  /// Fills each chunk's `receding`.
  void find(const SweptBodies& bodies, const CandidatePairs& pairs, const VectorsByHandle& shifts,
            Manifolds& manifolds);

 private:
  Buffer<std::uint8_t> is_shifted_;  // By slot.
};

}  // namespace jostle::detail
