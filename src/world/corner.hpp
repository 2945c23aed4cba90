#pragma once

#include "geometry/hull.hpp"
#include "geometry/hull_pair.hpp"

#include <cmath>
#include <optional>

namespace jostle::detail {

/// If `a` meets `b` only by catching a corner, with no more than `slack` of it in the way, this gives the
/// plane beside `normal` that `a` could slide past along.
[[nodiscard]] inline std::optional<Separation> plane_past_corner(const Hull& a, const Hull& b, Vec2 offset,
                                                                 Vec2 normal, double slack) {
  for (const Vec2 side : {perpendicular(normal), -perpendicular(normal)}) {
    const double gap = dot(offset, side) - extent(b, -side) - extent(a, side);
    if (std::abs(gap) <= slack) return Separation{side, gap};
  }
  return std::nullopt;
}

}  // namespace jostle::detail
