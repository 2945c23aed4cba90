#pragma once

#include "world/terrain/wall_set.hpp"

#include <cmath>

namespace jostle::detail {

/// A material as contacts use it.
struct SurfaceMaterial {
  float restitution = 0;
  float friction_root = 0;
  float rolling_resistance = 0;
  float surface_speed = 0;
};

[[nodiscard]] inline SurfaceMaterial surface_of(const BodyStore& bodies, const BodyTraits& body) {
  const RigidState& state = bodies.rigid_state(body);
  return {body.restitution, body.friction_root, static_cast<float>(state.rolling_resistance),
          static_cast<float>(state.surface_speed)};
}

/// The surface of a body or of terrain, at `cell` if it is a tile grid.
[[nodiscard]] inline SurfaceMaterial surface_of(const BodyStore& bodies, const BodyTraits& owner,
                                                const TileGrid* grid, std::optional<Cell> cell) {
  const Material* own = grid != nullptr && cell ? grid->own_material(*cell) : nullptr;
  if (own == nullptr) return surface_of(bodies, owner);
  return {static_cast<float>(own->restitution), static_cast<float>(std::sqrt(own->friction)),
          static_cast<float>(own->rolling_resistance), static_cast<float>(own->surface_speed)};
}

/// The surface that a body meets on a wall that was found for a motion by `displacement`.
[[nodiscard]] inline SurfaceMaterial surface_met(const BodyStore& bodies, const BodyTraits& body,
                                                 const Wall& wall, Vec2 displacement) {
  const Obstacle& obstacle = wall.obstacle;
  if (obstacle.grid == nullptr || obstacle.grid->materials.empty())
    return surface_of(bodies, *obstacle.owner);
  return surface_of(bodies, *obstacle.owner, obstacle.grid,
                    obstacle.cell_at(wall_point(bodies.parts(body), wall, displacement)));
}

/// The velocity of a moving surface that lies in the direction `normal` from what touches it.
[[nodiscard]] inline Vec2 surface_velocity(const SurfaceMaterial& surface, Vec2 normal) {
  return perpendicular(-normal) * surface.surface_speed;
}

}  // namespace jostle::detail
