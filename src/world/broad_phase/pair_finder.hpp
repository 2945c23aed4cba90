#pragma once

#include <jostle/core/error.hpp>

#include "world/bodies/rule_table.hpp"
#include "world/broad_phase/body_index.hpp"
#include "world/broad_phase/candidate_pairs.hpp"
#include "world/broad_phase/pair_sieve.hpp"

#include <vector>

namespace jostle::detail {

/// Thrown when so many bodies lie on top of each other that their pairs pass the limit.
class PairLimitError : public Error {
 public:
  using Error::Error;
};

/// Lists the candidate pairs, sorted, by the slots that the partitions have chosen.
///
/// Sorting all the pairs would cost more than finding them. But the slots follow the grid's cells, so the
/// grid gives most of a chunk's pairs in order already. The rest are *irregular*: pairs across sizes, across
/// partitions or across the edges of a wrapping world, and all that the quadtree finds. Those are found
/// first, and are then merged in. Either index gives the same list.
class PairFinder {
 public:
  /// Throws `PairLimitError`.
  CandidatePairs& find(const BodyIndex& index, const PairSieve& sieve, const RuleTable& rules,
                       const StepContext& context);

 private:
  class Search;

  struct SortScratch {
    Buffer<std::uint32_t> ends;
    Buffer<Pair> pairs;
  };

  CandidatePairs pairs_;
  std::vector<Buffer<Pair>> irregular_by_task_;
  PerChunk<Buffer<Pair>> irregular_by_chunk_;
  PerWorker<SortScratch> scratch_;
};

}  // namespace jostle::detail
