#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/broad_phase/body_index.hpp"
#include "world/broad_phase/candidate_pairs.hpp"

namespace jostle::detail {

/// Lists the candidate pairs that have a rigid body.
class RigidPairs {
 public:
  /// The result names the bodies by handle, the lower first. It may have repeats, and a body paired with
  /// itself.
  std::span<const Pair> list(const SweptBodies& bodies, const BodyIndex& index, const CandidatePairs& pairs);

 private:
  void find_bullets_pairs(const SweptBodies& bodies, const BodyIndex& index, const CandidatePairs& pairs);

  Buffer<Pair> pairs_;
  Buffer<std::size_t> starts_;  // By chunk.
  PathSearch search_;
};

/// Puts such pairs in order of handle, each once. Slots depend on the index, and the order of solving changes
/// the result.
class RigidPairSorter {
 public:
  /// It takes the pairs whose lower handle is among `handles`.
  std::span<const Pair> sort(std::span<const Pair> pairs, Range handles, std::uint32_t handle_count);

 private:
  void sort_by(std::uint32_t Pair::*handle, std::uint32_t handle_count);

  Buffer<Pair> pairs_;
  Buffer<Pair> sorted_;
  Buffer<std::uint32_t> places_;  // By handle.
};

}  // namespace jostle::detail
