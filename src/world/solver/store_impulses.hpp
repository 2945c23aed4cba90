#pragma once

#include "world/broad_phase/candidate_pairs.hpp"
#include "world/narrow_phase/contact_cache.hpp"
#include "world/narrow_phase/manifolds.hpp"

// Keeps a step's last impulses for warm starting the next. The cache must have been reset for this step.

namespace jostle::detail {

/// Stores one chunk's pairs, and returns their largest normal impulse. Different chunks may run at once.
float store_pair_impulses(const ChunkPairs& pairs, Range slots, const Manifolds& manifolds,
                          ContactCache& cache);
/// Call this for each chunk in order.
void store_wall_impulses(const ChunkManifolds& manifolds, ContactCache& cache);

}  // namespace jostle::detail
