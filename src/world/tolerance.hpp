#pragma once

#include <jostle/core/vec2.hpp>

#include "spatial/cell_table.hpp"

#include <algorithm>

namespace jostle::detail {

/// At least 16 ulps of a position's coordinates.
[[nodiscard]] inline double coordinate_noise(Vec2 position) { return magnitude(position) * 0x1p-48; }

inline constexpr double kToleranceShare = 0.005;

/// How near counts as touching, and how deep as not inside, for a body of this width.
[[nodiscard]] inline double tolerance(double width, Vec2 position) {
  return std::max(kToleranceShare * width, coordinate_noise(position));
}

}  // namespace jostle::detail
