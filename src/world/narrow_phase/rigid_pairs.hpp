#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/broad_phase/body_index.hpp"
#include "world/broad_phase/candidate_pairs.hpp"

namespace jostle::detail {

/// Lists the candidate pairs that have a rigid body, each once and in order of handle. Slots depend on the
/// index, and the order of solving changes the result.
class RigidPairs {
 public:
  /// The result names the bodies by handle.
  std::span<const Pair> list(const SweptBodies& bodies, const BodyIndex& index, const CandidatePairs& pairs);

 private:
  void add(const SweptBodies& bodies, std::span<const Pair> slots);
  void add_bullets_paths(const SweptBodies& bodies, const BodyIndex& index, const CandidatePairs& pairs);
  void sort(std::uint32_t handle_count);
  void sort_by(std::uint32_t Pair::*handle, std::uint32_t handle_count);

  Buffer<Pair> pairs_;
  Buffer<Pair> sorted_;
  Buffer<std::uint32_t> places_;  // By handle.
  PathSearch search_;
};

}  // namespace jostle::detail
