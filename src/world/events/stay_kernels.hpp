#pragma once

#include <jostle/world/event.hpp>

#include "world/narrow_phase/pair_block.hpp"
#include "world/narrow_phase/touching_pair.hpp"

#include <cstdint>
#include <span>

// The SIMD kernels that write a crowd's stay events, which are most of what reporting costs.

namespace jostle::detail {

/// The contacts of a block's pairs that are not two circles, at the start of the step.
struct ShapeStays {
  VecColumn normals;
  VecColumn points;  ///< From the first body's position.
  Column<double> gaps{};
  Column<double> is_known{};  ///< 1 for a pair of which the rest holds, and else 0.
};

struct StayInput {
  const BodyTraits* traits = nullptr;
  const Motion* starts = nullptr;
  const Identity* identities = nullptr;
  Vec2 up;
  unsigned irregular_flags = 0;
  const ShapeStays* shapes = nullptr;  ///< Null if all the bodies are circles.
};

/// Describes a block of pairs in `events`, which must already hold stay events with no cell and nobody
/// crushed. It returns a bit for each pair that it has described rightly. Those began the step in contact,
/// are circles or are known to `shapes`, cannot be crushed, and have none of the `irregular_flags`. No body
/// may be a bullet.
std::uint64_t describe_stays(const StayInput& input, const PairBlock& pairs, CollisionEvent* events);

/// Copies events past the cache, which a large log would only flush. Call `finish_streaming` before another
/// thread reads them.
void stream_events(std::span<const CollisionEvent> events, CollisionEvent* destination);
void finish_streaming();

}  // namespace jostle::detail
