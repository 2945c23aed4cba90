#pragma once

#include "world/body_index.hpp"

#include <algorithm>

namespace jostle::detail {

/// Calls `visit(slot, center, radius)` with the disc that each of a crowd's bodies in `slots` is indexed by.
template <class Visit>
void for_each_disc(const Crowd& crowd, Range slots, const Visit& visit) {
  for (const CellTable& level : crowd.grid.levels()) {
    const std::uint32_t first = crowd.slots.begin + level.first_place;
    const std::uint32_t end = std::min(slots.end, first + level.size());
    for (std::uint32_t slot = std::max(slots.begin, first); slot < end; ++slot) {
      visit(slot, Vec2{level.x[slot - first], level.y[slot - first]}, level.radius[slot - first]);
    }
  }
}

}  // namespace jostle::detail
