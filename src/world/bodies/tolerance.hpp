#pragma once

#include <jostle/core/vec2.hpp>

#include "geometry/rounding.hpp"
#include "spatial/cell_table.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail {

/// The tolerance, which other engines call the linear slop, is this share of a body's width. Being relative,
/// it needs no tuning for the units.
inline constexpr double kToleranceShare = 0.005;
/// A body with no terrain within this many radii of its path has no walls to find.
inline constexpr double kWallReachInRadii = 0.25;

/// How near counts as touching, and how deep as not inside, for a body of this width.
[[nodiscard]] inline double tolerance(double width, Vec2 position) {
  return std::max(kToleranceShare * width, coordinate_noise(position));
}

/// |x| + |y|, which is at least the length and needs no square root.
[[nodiscard]] inline double taxicab_length(Vec2 v) { return std::abs(v.x) + std::abs(v.y); }

}  // namespace jostle::detail
