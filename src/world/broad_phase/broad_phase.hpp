#pragma once

#include "world/broad_phase/body_sorter.hpp"
#include "world/broad_phase/pair_finder.hpp"
#include "world/broad_phase/partitioner.hpp"
#include "world/broad_phase/swept_bounds.hpp"

namespace jostle::detail {

/// Finds the pairs of moving bodies that may touch in this step.
///
/// It draws swept bounds around each body, indexes them, lists the pairs whose bounds meet, and sorts the
/// bodies by cell. The index is built anew in every step. In a crowd every body moves, and one counting sort
/// is cheaper than updating a tree. It also leaves neighbours side by side in memory for the later stages.
class BroadPhase {
 public:
  /// Reorders `bodies`, rebuilds `index` and fills `sweeps`. If it throws `PairLimitError`, the bodies are as
  /// they were and the index still finds them all.
  const CandidatePairs& update(const RuleTable& rules, const StepContext& context, BodyStore& bodies,
                               BodyIndex& index, Sweeps& sweeps);

 private:
  /// Lists the rigid bodies, and moves their pairs to lists of their own. It takes them out of the census of
  /// pairs, so that a few rough crates do not give the whole crowd the cost of friction and of shapes.
  void set_rigid_pairs_apart(const BodyArray& bodies, const StepContext& context, CandidatePairs& pairs,
                             Census& census);

  SweptBounds bounds_;
  Partitioner partitioner_;
  PairSieve sieve_;
  PairFinder pair_finder_;
  BodySorter sorter_;
  Buffer<std::uint8_t> is_rigid_;  // By slot.
};

}  // namespace jostle::detail
