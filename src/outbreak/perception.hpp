#pragma once

#include <jostle/core/vec2.hpp>

#include "outbreak/model.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace jostle::outbreak {

/// What one walker finds on looking around.
struct Sighting {
  std::size_t walker = 0;
  Vec2 position;
  std::optional<Vec2> enemy;  ///< The nearest of the other side, if in range and not behind a wall.
};

/// The sightings of the walkers whose turn it is in this step.
[[nodiscard]] std::vector<Sighting> look_around(const Model& model);

}  // namespace jostle::outbreak
