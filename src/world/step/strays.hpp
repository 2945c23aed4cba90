#pragma once

#include "world/world_state.hpp"

// Queries and bullets search the discs that were drawn before the move. A body that goes a little outside its
// disc widens their search by the crowd's *slack*; one that goes far is a *stray*, and gets a disc of its
// own.

namespace jostle::detail {

/// Before the move: lists the chunk's bodies that will go further than their discs cover.
void expect_strays(WorldState& world, Chunk& chunk);
/// After the move: lists the strays among the chunk's unusual slots, and adds the others to the slack.
void find_strays(WorldState& world, Chunk& chunk);
/// Indexes what the chunks have listed.
void index_strays(WorldState& world);

}  // namespace jostle::detail
