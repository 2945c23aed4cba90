#pragma once

#include "geometry/hull.hpp"
#include "geometry/hull_pair.hpp"

#include <cmath>
#include <optional>

namespace jostle::detail {

/// Tells a ghost collision from a real one. If no more than `slack` of `b` is in the way as `a` goes along
/// `normal`, then `a` only catches its corner. The result is the plane at right angles to `normal` along
/// which `a` could slide past.
[[nodiscard]] inline std::optional<Separation> plane_past_corner(const Hull& a, const Hull& b, Vec2 offset,
                                                                 Vec2 normal, double slack) {
  for (const Vec2 side : {perpendicular(normal), -perpendicular(normal)}) {
    const double gap = dot(offset, side) - extent(b, -side) - extent(a, side);
    if (std::abs(gap) <= slack) return Separation{side, gap};
  }
  return std::nullopt;
}

}  // namespace jostle::detail
