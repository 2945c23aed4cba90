#pragma once

#include "world/terrain/obstacle.hpp"

// The one-way test. A one-way platform holds a body that comes at its open side and is not yet partway
// through it. To every other body it does not exist.

namespace jostle::detail {

/// Whether `normal`, from a mover to an obstacle, lies along one of the obstacle's faces and not at a corner.
[[nodiscard]] inline bool is_on_face(const Obstacle& obstacle, Vec2 normal) {
  constexpr double kRounding = 1e-9;
  return obstacle.with_hull([&](const Hull& hull, Vec2) {
    return std::any_of(hull.normals.begin(), hull.normals.end(),
                       [&](Vec2 face) { return dot(face, normal) < -1 + kRounding; });
  });
}

/// What kind of contact a body has with a platform. That decides how deep counts as partway through.
enum class OneWayContact : std::uint8_t {
  kRigid,    ///< It never yields, so anything past the tolerance has entered.
  kLoaded,   ///< It is between moving bodies, one of which bears down, so it is soft and yields a little.
  kLeaving,  ///< A character is dropping through, and must be well in before the platform counts as left.
};

/// A character that drops through has left a platform once it is this share of its width into it.
inline constexpr double kLeavingShare = 0.25;

/// How deep a body of this width may be in a platform, and still be on top of it.
[[nodiscard]] inline double one_way_depth(OneWayContact contact, double width, Vec2 position) {
  constexpr double kLoadedShare = 0.1;  // A mass of 100 dips this far into a mass of 1.
  if (contact == OneWayContact::kLeaving) return kLeavingShare * width;
  return tolerance(width, position) + (contact == OneWayContact::kLoaded ? kLoadedShare * width : 0);
}

/// Whether a platform holds a body. `open` points out of its open side, `apart` is from the body to the
/// platform, and `deepest` comes from `one_way_depth`.
[[nodiscard]] inline bool one_way_holds(const Obstacle& platform, Vec2 open, Separation apart,
                                        double deepest) {
  // These are cosines of the angle from the open side. A corner belongs to that side up to 45°, and a face up
  // to 75°. A chain has only two faces, so the nearer one belongs to it however steep it is.
  constexpr double kSteepestCorner = 0.7071;
  constexpr double kSteepestFace = 0.25;
  constexpr double kSteepestChain = 1e-6;
  if (apart.gap < -deepest) return false;
  const double facing = -dot(apart.normal, open);
  const double steepest = platform.kind == Obstacle::Kind::kSegment ? kSteepestChain : kSteepestFace;
  return facing >= kSteepestCorner || (facing > steepest && is_on_face(platform, apart.normal));
}

}  // namespace jostle::detail
