#pragma once

#include "world/events/event_log.hpp"
#include "world/events/pair_events.hpp"

namespace jostle::detail {

/// Writes a chunk's stays into the places that `stays` gives. `event_of_pair` has an entry for each of the
/// chunk's pairs, and gets the place of each stay. Different chunks may run at once.
void write_stays(const SolvedPairs& pairs, const ChunkEvents& stays, EventRecords& log,
                 std::uint32_t* event_of_pair);

}  // namespace jostle::detail
