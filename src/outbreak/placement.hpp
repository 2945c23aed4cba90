#pragma once

#include <jostle/outbreak/results.hpp>
#include <jostle/outbreak/settings.hpp>
#include <jostle/world/terrain.hpp>

#include <vector>

namespace jostle::outbreak {

/// Scatters the humans and zombies over the largest connected area of streets, clear of walls and of each
/// other. Throws `Error` if there are more people than fit.
[[nodiscard]] std::vector<Agent> place_agents(const TileGridDef& city, const Settings& settings);

}  // namespace jostle::outbreak
