#pragma once

#include "geometry/hull_pair.hpp"

#include <array>
#include <cmath>

// A *manifold* is where two hulls touch, or soon may: a normal, and one or two points. Two points are what
// lets a box lie flat. As in hull_pair.hpp, `a` is at the origin and `b` at `offset`.

namespace jostle::detail {

/// Normals with a greater cosine are those of one face. It is about 2.5°.
inline constexpr double kOneFace = 0.999;

/// The first hull's face stays the reference unless the other's gap is wider by this share of the slack. The
/// reference then does not change from step to step.
inline constexpr double kReferenceTieShare = 0.1;

struct ManifoldPoint {
  Vec2 point;  ///< Halfway between the surfaces.
  double gap = 0;
};

struct Manifold {
  Vec2 normal;                            ///< From `a` to `b`.
  std::array<ManifoldPoint, 2> points{};  ///< In order along `perpendicular(normal)`.
  int count = 0;                          ///< It is 0 if the hulls are further apart than the margin.
  double least_gap = -HUGE_VAL;           ///< The hulls' separation is at least this.

  [[nodiscard]] const ManifoldPoint& deepest() const {
    return points[count == 2 && points[1].gap < points[0].gap ? 1 : 0];
  }
};

/// The points whose gaps are at most `margin`. Faces that overlap sideways by less than `slack` meet at one
/// point.
[[nodiscard]] Manifold manifold_of(const Hull& a, const Hull& b, Vec2 offset, double margin, double slack);
/// The same, for a plane that is known.
[[nodiscard]] Manifold manifold_across(const Hull& a, const Hull& b, Vec2 offset, const Separation& plane,
                                       double margin, double slack);

}  // namespace jostle::detail
