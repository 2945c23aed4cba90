#pragma once

#include <jostle/core/vec2.hpp>

#include "geometry/hull_pair.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

// Rounding alone never makes a hit. A body that has come to rest on a surface, or the point at which a ray
// met one, lies a few units in the last place to one side of it or the other. So the tests that users call
// take a gap within the *noise* of 0 for exact touching. The step's own tests have a tolerance, and do not
// need it.

namespace jostle::detail {

/// Rounding is taken to move a coordinate by up to this share of it, which is at least 16 ulps.
inline constexpr double kNoiseShare = 0x1p-48;

/// The noise is never more than this share of the smaller shape or of a motion, so that tiny shapes still
/// overlap and tiny motions still hit.
inline constexpr double kMostNoiseShare = 0x1p-10;

/// How far rounding may have moved a position.
[[nodiscard]] inline double coordinate_noise(Vec2 position) {
  return std::max(std::abs(position.x), std::abs(position.y)) * kNoiseShare;
}

/// The gap within which two hulls count as touching. `place_noise` is the `coordinate_noise` of where they
/// are.
[[nodiscard]] double surface_noise(const Hull& a, const Hull& b, Vec2 offset, double place_noise);

/// `approach`, for a motion that runs into `b` by more than `noise`. One that starts touching has a `t` and a
/// `gap` of 0, so the gap is negative only for a real overlap.
[[nodiscard]] std::optional<Approach> real_approach(const Hull& a, const Hull& b, Vec2 offset,
                                                    Vec2 displacement, double noise);

/// If the line of a ray only touches `target`, which is at the origin, this is the unit vector from the
/// target to that line.
[[nodiscard]] std::optional<Vec2> grazed_side(Vec2 from, Vec2 displacement, const Hull& target, double noise);

/// Whether a motion leads through the surface that faces `outward`, and not along it or away.
[[nodiscard]] inline bool leads_into(Vec2 outward, Vec2 displacement, double noise) {
  const double of_motion = kMostNoiseShare * (std::abs(displacement.x) + std::abs(displacement.y));
  return -dot(outward, displacement) > std::min(noise, of_motion) + coordinate_noise(displacement);
}

/// A hull with no thickness, which a ray can start on but never inside.
[[nodiscard]] inline bool is_flat(const Hull& hull) { return hull.radius == 0 && hull.points.size() <= 2; }

}  // namespace jostle::detail
