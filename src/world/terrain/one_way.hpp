#pragma once

#include "world/terrain/obstacle.hpp"

namespace jostle::detail {

/// Whether `normal`, from a mover to an obstacle, lies along one of the obstacle's faces and not at a corner.
[[nodiscard]] inline bool is_on_face(const Obstacle& obstacle, Vec2 normal) {
  return obstacle.with_hull([&](const Hull& hull, Vec2) {
    return std::any_of(hull.normals.begin(), hull.normals.end(),
                       [&](Vec2 face) { return dot(face, normal) < -1 + 1e-9; });
  });
}

/// Whether a mover comes at the side of a one-way obstacle that `open` points out of. A slope is part of that
/// side up to 75°, and on a chain, which has only two faces, however steep it is.
[[nodiscard]] inline bool comes_at_open_side(const Obstacle& obstacle, Vec2 normal, Vec2 open) {
  constexpr double kDiagonal = 0.7071;
  const double facing = -dot(normal, open);
  const double least_on_face = obstacle.kind == Obstacle::Kind::kSegment ? 1e-6 : 0.25;
  return facing >= kDiagonal || (facing > least_on_face && is_on_face(obstacle, normal));
}

}  // namespace jostle::detail
