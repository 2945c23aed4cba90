#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "world/bodies/step_context.hpp"

namespace jostle::detail {

/// Slots are grouped in granules of this many, to record which bodies a chunk's pairs touch.
inline constexpr std::uint32_t kGranule = 32;

/// Pairs are sorted by this key: by `a`, and then by `b`.
inline constexpr auto kPairKey = [](Pair pair) { return std::uint64_t{pair.a} << 32U | pair.b; };

/// The candidate pairs whose lower slot is in one chunk.
struct ChunkPairs {
  Buffer<Pair> pairs;  ///< Of slots. They are sorted, and each has `a < b`.
  /// The index of its first pair among those of all chunks. Arrays "by pair" are indexed that way.
  std::uint32_t first = 0;

  Buffer<Pair> rigid_pairs;  ///< Those with a rigid body. They are sorted too, and are not in `pairs`.

  Range near_slots;                 ///< Nearly all of its pairs' bodies are in these slots.
  Buffer<std::uint32_t> far_slots;  ///< Each of the rest is in the same granule as one of these.
};

/// The pairs of moving bodies whose swept bounds meet, and whose layers do not ignore each other.
struct CandidatePairs {
  PerChunk<ChunkPairs> chunks;
  std::uint32_t count = 0;  ///< Of the chunks' `pairs`.
  std::uint32_t rigid_count = 0;
  Buffer<std::uint32_t> rigid_slots;  ///< Of all the rigid bodies, in order.
  bool any_reports = false;           ///< Whether the rules let any of them make an event.
};

}  // namespace jostle::detail
