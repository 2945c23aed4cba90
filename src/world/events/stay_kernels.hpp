#pragma once

#include <jostle/world/event.hpp>

#include "world/narrow_phase/pair_block.hpp"
#include "world/narrow_phase/touching_pair.hpp"

#include <cstdint>
#include <span>

// The SIMD kernels that write a crowd's stay events, which are most of what reporting costs.

namespace jostle::detail {

struct StayInput {
  const BodyTraits* traits = nullptr;
  const Motion* starts = nullptr;
  const Identity* identities = nullptr;
  Vec2 up;
  unsigned irregular_flags = 0;
};

/// Describes a block of pairs in `events`, which must already hold stay events with no cell and nobody
/// crushed. It returns a bit for each pair that it has described rightly. Those are two circles of one rank
/// that began the step in contact, and have none of the `irregular_flags`. No body may be a bullet.
std::uint64_t describe_stays(const StayInput& input, const PairBlock& pairs, CollisionEvent* events);

/// Copies events past the cache, which a large log would only flush. Call `finish_streaming` before another
/// thread reads them.
void stream_events(std::span<const CollisionEvent> events, CollisionEvent* destination);
void finish_streaming();

}  // namespace jostle::detail
