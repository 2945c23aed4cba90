#pragma once

#include <jostle/world/event.hpp>

#include "world/step/meeting_kernels.hpp"

#include <cstdint>
#include <span>

// The vector loops that write a crowd's stay events, which are most of what reporting costs.

namespace jostle::detail {

struct Identity {
  BodyId id;
  std::uint64_t tag = 0;
};

struct StayInput {
  const Traits* traits = nullptr;
  const Motion* starts = nullptr;
  const Identity* identities = nullptr;
  Vec2 up;
  unsigned unusual_flags = 0;
};

/// Describes a block of pairs in `events`, which must hold stay events with no cell
/// and nobody crushed. Returns a bit for each that is right: two circles of one rank, with none of the
/// `unusual_flags`, that began the step in contact. No body may be a bullet.
std::uint64_t describe_stays(const StayInput& input, const PairBlock& pairs, CollisionEvent* events);

/// Copies events past the cache, which a large log would only flush. Call `finish_streaming` before another
/// thread reads them.
void stream_events(std::span<const CollisionEvent> events, CollisionEvent* destination);
void finish_streaming();

}  // namespace jostle::detail
