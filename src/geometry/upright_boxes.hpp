#pragma once

#include <jostle/core/vec2.hpp>

#include "geometry/difference.hpp"
#include "geometry/hull.hpp"
#include "geometry/hull_pair.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

// The fast path for two boxes along the axes, whose difference is a box. It gives the same answers as the
// general one.

namespace jostle::detail {

/// The edge of a difference that is nearest the offset, and where along it the offset lies.
struct FacingEdge {
  Separation separation;
  double after_start = 0;
  double before_end = 0;
};

/// Whether the hull is laid out like a `BoxHull`.
[[nodiscard]] inline bool is_upright_box(const Hull& hull) {
  const auto normals = hull.normals;
  return normals.size() == 4 && normals[0].x == 0 && normals[0].y < 0 && normals[1].y == 0 &&
         normals[2].x == 0 && normals[3].y == 0;
}

/// Nothing if the hulls are not both upright boxes, if a corner is nearest, or if opposite edges tie.
[[nodiscard]] inline std::optional<FacingEdge> facing_edge_of_boxes(const Hull& a, const Hull& b,
                                                                    Vec2 offset) {
  if (!is_upright_box(a) || !is_upright_box(b)) return std::nullopt;
  const Vec2 past_max = from_corner(a.points[2], b.points[0], offset);
  const Vec2 before_min = -from_corner(a.points[0], b.points[2], offset);
  const Vec2 gaps{std::max(past_max.x, before_min.x), std::max(past_max.y, before_min.y)};
  const Vec2 lean = past_max - before_min;
  const bool vertical = gaps.y >= gaps.x;
  if (std::min(gaps.x, gaps.y) > 0 || (vertical ? lean.y : lean.x) == 0) return std::nullopt;

  const double gap = std::max(gaps.x, gaps.y) - (a.radius + b.radius);
  const double sign = std::copysign(1.0, vertical ? lean.y : lean.x);
  const Vec2 normal = vertical ? Vec2{0, sign} : Vec2{sign, 0};
  // The ends of the edge, in the order in which it runs when `sign` is 1.
  const double first = vertical ? -past_max.x : -before_min.y;
  const double second = vertical ? -before_min.x : -past_max.y;
  return FacingEdge{{normal, gap}, sign > 0 ? first : second, sign > 0 ? second : first};
}

}  // namespace jostle::detail
