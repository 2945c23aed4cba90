#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/outbreak/results.hpp>
#include <jostle/outbreak/scenario.hpp>

#include "outbreak/streets.hpp"

#include <vector>

namespace jostle::outbreak {

/// Scatters each side over its part of `streets`, clear of walls and of each other, and lists them from the
/// top down. `bounds` is the whole map. Throws `Error` if there are more people than fit.
[[nodiscard]] std::vector<Agent> place_agents(const Streets& streets, const Aabb& bounds,
                                              const Scenario& scenario);

}  // namespace jostle::outbreak
