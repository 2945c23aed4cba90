#pragma once

#include "world/step/meetings.hpp"
#include "world/world_state.hpp"

// Events for the pairs of a chunk. Most contacts in a crowd were contacts in the last step too, and the
// history says which record each had: those *stay*, and are written straight into the log. The rest become
// notes.

namespace jostle::detail {

/// Fills `chunk.stays`, marks their old records as continued, and notes the chunk's other contacts.
void find_pair_contacts(WorldState& world, Chunk& chunk, Worker& worker);

/// Fills a block with the chunk's pairs at `places`, each with its source first, and finds their meetings.
void find_meetings(const WorldState& world, const Chunk& chunk, std::span<const std::uint32_t> places,
                   Meetings& meetings);

/// The begin event of a meeting. `pair.a` must be the source.
[[nodiscard]] CollisionEvent pair_event(const WorldState& world, Pair pair, const Meeting& meeting);

}  // namespace jostle::detail
