#pragma once

#include "world/broad_phase/candidate_pairs.hpp"
#include "world/broad_phase/refit.hpp"
#include "world/continuous/impact_queue.hpp"

namespace jostle::detail {

/// Continuous collision: plays the impacts that bounce, or that are too fast for the solver, at their times
/// of impact. It runs before the solver, and bends the sweeps of the bodies that it deflects.
///
/// Each impact is between two bodies alone, so an elastic one keeps energy and momentum exactly. A solver
/// with speculative contacts would lose both the energy and the time of the bounce. The first impacts are
/// found in parallel, and are then played on one thread.
class Continuous {
 public:
  /// Returns the impacts that report.
  const TouchingPairs& resolve(const CandidatePairs& pairs, const ContactCache& cache, SweptBodies& bodies,
                               Clearances& clearances, BodyIndex& index);

 private:
  struct Scratch {
    WallSet walls;
    PathSearch search;
    Buffer<std::uint32_t> near_terrain;
    Buffer<Pair> bouncing;
  };

  static void find_wall_impacts(const TimeOfImpact& next_impact, Range slots, Clearances& clearances,
                                Scratch& scratch, FirstImpacts& out);

  PerChunk<FirstImpacts> first_impacts_;
  PerWorker<Scratch> scratch_;
  Jams jams_;
  Refit refit_;
  ImpactQueue queue_;
  TouchingPairs touching_;
};

}  // namespace jostle::detail
