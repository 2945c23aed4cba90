#pragma once

#include "world/world_state.hpp"

// Events for the pairs of a chunk. Most contacts in a crowd were contacts in the last step too, and the
// history says which record each had: those *stay*, and are written straight into the log. The rest become
// notes.

namespace jostle::detail {

/// Fills `chunk.staying`, marks their old records as continued, and notes the chunk's other contacts.
void find_pair_contacts(WorldState& world, Chunk& chunk);

/// Writes the stays from `chunk.first_visible` and `chunk.first_hidden`.
void write_stays(WorldState& world, const Chunk& chunk);

}  // namespace jostle::detail
