#pragma once

#include "world/broad_phase/body_index.hpp"
#include "world/broad_phase/candidate_pairs.hpp"
#include "world/narrow_phase/manifold_kernels.hpp"
#include "world/narrow_phase/shape_manifolds.hpp"

namespace jostle::detail {

/// The most batches that this many pairs can take up.
[[nodiscard]] inline std::uint32_t most_batches(std::size_t pairs) {
  return static_cast<std::uint32_t>(std::min<std::size_t>(pairs, pairs / kBatchSize + kColors));
}

/// Makes the manifolds of one chunk's solid pairs. One collider serves one thread.
///
/// The pairs are given their graph colours first, so that each manifold is written straight into the lane
/// where the solver will read it. A list of manifolds that the solver packed afterwards would be a second
/// copy of the largest array in the step.
class PairCollider {
 public:
  /// Fills the chunk's part of `out`, which must have room.
  void collide(const SweptBodies& bodies, const BodyIndex& index, const ContactCache& cache,
               const ChunkPairs& pairs, const Chunk& chunk, Manifolds& out);

 private:
  ColorCounts color(const SweptBodies& bodies, bool all_solid, const ContactCache& cache,
                    std::span<const Pair> pairs, std::uint32_t* colors);

  Buffer<std::uint32_t> used_colors_;
  Buffer<std::uint32_t> cached_;  // For each pair, its index in the cache or `kNothing`.
  ShapeCollider shapes_;
};

}  // namespace jostle::detail
