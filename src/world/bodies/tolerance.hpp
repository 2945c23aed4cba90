#pragma once

#include <jostle/core/vec2.hpp>

#include "spatial/cell_table.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail {

/// Rounding is taken to move a coordinate by up to this share of it, which is at least 16 ulps.
inline constexpr double kNoiseShare = 0x1p-48;
/// The tolerance, which other engines call the linear slop, is this share of a body's width. Being relative,
/// it needs no tuning for the units.
inline constexpr double kToleranceShare = 0.005;
/// Added to a divisor that may be 0. It is too small to change any other.
inline constexpr double kTinyDivisor = 1e-300;

/// How far rounding may have moved a position.
[[nodiscard]] inline double coordinate_noise(Vec2 position) { return magnitude(position) * kNoiseShare; }

/// How near counts as touching, and how deep as not inside, for a body of this width.
[[nodiscard]] inline double tolerance(double width, Vec2 position) {
  return std::max(kToleranceShare * width, coordinate_noise(position));
}

/// |x| + |y|, which is at least the length and needs no square root.
[[nodiscard]] inline double taxicab_length(Vec2 v) { return std::abs(v.x) + std::abs(v.y); }

}  // namespace jostle::detail
