#pragma once

#include "world/world_state.hpp"

namespace jostle::detail {

/// Lists each noted contact once in `sorted_notes`, as a begin or a stay and in time order, and the last
/// step's contacts that are over in `ended`. Returns how many of the notes are not to be shown.
std::uint32_t match_notes(WorldState& world);

}  // namespace jostle::detail
