#pragma once

#include "world/world_state.hpp"

#include <algorithm>

namespace jostle::detail {

/// In place of a clearance: the last search for walls found some, so one for clearance would be wasted.
inline constexpr float kAtWall = -1;

/// Whether a body at `position` can go `distance` in any direction and meet no terrain. The answer is usually
/// in its clearance, so that bodies in the open search the terrain only every few steps.
[[nodiscard]] inline bool is_in_the_open(WorldState& world, std::uint32_t slot, Vec2 position,
                                         double distance) {
  float& clearance = world.bodies.moving.clearances[slot];
  if (clearance > distance || clearance == kAtWall) return clearance > distance;
  const Traits& body = world.bodies.moving.traits[slot];
  // Looking far ahead of a fast body would cover too much ground.
  const double horizon =
      body.radius + std::min(3 * body.radius + 4 * distance, 8 * world.terrain.typical_size());
  const LayerBits layers = world.rules.solid(body.layer) | world.rules.report(body.layer);
  // It errs short by more than any skin, or having it at hand would change a result.
  clearance = static_cast<float>(
      std::max(0.0, 0.999 * (world.terrain.clearance(position, horizon, layers) - 1.001 * body.radius)));
  return clearance > distance;
}

/// Call whenever a body moves.
inline void spend_clearance(float& clearance, Vec2 position, Vec2 displacement) {
  const double spent = std::abs(displacement.x) + std::abs(displacement.y) + coordinate_noise(position);
  if (clearance > 0) clearance = static_cast<float>(std::max(0.0, clearance * 0.9999 - spent));
}

}  // namespace jostle::detail
