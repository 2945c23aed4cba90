#pragma once

#include <jostle/outbreak/scenario.hpp>
#include <jostle/world/terrain.hpp>

#include <algorithm>

namespace jostle::outbreak {

/// The room that anyone needs: a hair more than the larger radius, so that rounding cannot cause overlap.
[[nodiscard]] inline double clearance(const Scenario& scenario) {
  return 1.001 * std::max(scenario.human.radius, scenario.zombie.radius);
}

/// The largest connected area of `city`, as the free cells of a grid whose cells are wide enough for anyone.
[[nodiscard]] TileGridDef connected_streets(const TileGridDef& city, const Scenario& scenario);

}  // namespace jostle::outbreak
