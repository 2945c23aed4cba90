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

/// Marks a body as a stray, with a disc that holds it wherever its origin is in `path`.
inline void add_stray(DiscList& strays, std::uint32_t slot, Traits& body, Aabb path) {
  constexpr double kFar = limits::kMaxCoordinate;
  path = {{std::max(path.min.x, -kFar), std::max(path.min.y, -kFar)},
          {std::min(path.max.x, kFar), std::min(path.max.y, kFar)}};
  body.set(flag::kStray);
  strays.centers.push_back(path.center());
  strays.radii.push_back(length(path.size()) / 2 + body.radius + coordinate_noise(path.min) +
                         coordinate_noise(path.max));
  strays.slots.push_back(slot);
}

}  // namespace jostle::detail
