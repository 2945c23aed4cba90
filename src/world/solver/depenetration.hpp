#pragma once

#include "world/narrow_phase/touching_pair.hpp"

namespace jostle::detail {

/// Lifts out the dynamic bodies that writes have put inside walls, by the shortest free way.
///
/// The rest of the step keeps a body on the free side of its walls, and relies on its starting there. No step
/// puts a body in a wall, so only bodies that have been placed, or that are near new terrain, are tested.
class Depenetration {
 public:
  /// Returns the overlaps that report, as they were before the lift.
  const TouchingPairs& lift_out(const CollisionFilter& filter, const StepContext& context, BodyStore& bodies,
                                Terrain& terrain);

 private:
  TouchingPairs touching_;
  PerChunk<TouchingPairs> touching_by_chunk_;
  PerWorker<WallSet> walls_;
};

}  // namespace jostle::detail
