#pragma once

#include "world/world_state.hpp"

#include <algorithm>

namespace jostle::detail {

/// Whether a body at `position` can go `distance` in any direction and meet no terrain. The answer is usually
/// in `body.clearance`, so that bodies in the open search the terrain only every few steps.
[[nodiscard]] inline bool is_in_the_open(const WorldState& world, Traits& body, Vec2 position,
                                         double distance) {
  if (body.clearance > distance) return true;
  // Looking far ahead of a fast body would cover too much ground.
  const double horizon =
      body.radius + std::min(3 * body.radius + 4 * distance, 8 * world.terrain.typical_size());
  const LayerMask layers = world.rules.solid(body.layer) | world.rules.report(body.layer);
  body.clearance =
      static_cast<float>(0.999 * (world.terrain.clearance(position, horizon, layers) - body.radius));
  return body.clearance > distance;
}

/// Call whenever a body moves.
inline void spend_clearance(Traits& body, Vec2 position, Vec2 displacement) {
  const double spent = std::abs(displacement.x) + std::abs(displacement.y) + coordinate_noise(position);
  body.clearance = static_cast<float>(std::max(0.0, body.clearance * 0.9999 - spent));
}

}  // namespace jostle::detail
