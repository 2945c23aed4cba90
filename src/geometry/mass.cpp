// A shape's mass is summed from simple pieces: triangles, rectangles, half discs, rods and points. Each has a
// weight, a centre and an inertia for each unit of mass, and the parallel axis theorem adds them up.

#include <jostle/geometry/shape.hpp>

#include "geometry/hull.hpp"

#include <cmath>
#include <numbers>

namespace jostle {
namespace {

using detail::Hull;

/// The pieces so far. It keeps the running centre, and not moments about the origin, which would cancel for a
/// small shape that lies far from it.
struct MassSum {
  double weight = 0;
  Vec2 center;
  double inertia = 0;

  void add(double more, Vec2 at, double inertia_per_mass) {
    if (more <= 0) return;
    const double share = more / (weight + more);
    inertia += more * inertia_per_mass + weight * share * length_squared(at - center);
    center += (at - center) * share;
    weight += more;
  }
};

void add_polygon(std::span<const Vec2> corners, MassSum& sum) {
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const Vec2 u = corners[i - 1] - corners[0];
    const Vec2 v = corners[i] - corners[0];
    // A triangle's inertia for each unit of mass is the sum of its squared sides over 36.
    sum.add(cross(u, v) / 2, corners[0] + (u + v) / 3,
            (length_squared(u) + length_squared(v) + length_squared(u - v)) / 36);
  }
}

/// A rectangle and two half discs. A half disc's centroid is 4r / 3π from its flat side.
void add_capsule(Vec2 a, Vec2 b, double radius, MassSum& sum) {
  const double span = length(b - a);
  const Vec2 center = (a + b) / 2;
  sum.add(2 * radius * span, center, (span * span + 4 * radius * radius) / 12);
  sum.add(std::numbers::pi * radius * radius, center,
          radius * radius / 2 + span * span / 4 + span * 4 * radius / (3 * std::numbers::pi));
}

}  // namespace

MassProperties mass_properties(const Shape& shape) {
  MassSum by_area;
  MassSum by_length;
  MassSum by_point;
  detail::for_each_unturned_part(shape, [&](const Hull& hull) {
    const Vec2 first = hull.points[0];
    const Vec2 opposite = hull.points[hull.points.size() / 2];
    add_polygon(hull.points, by_area);
    if (hull.radius > 0) add_capsule(first, opposite, hull.radius, by_area);
    by_length.add(length(opposite - first), (first + opposite) / 2, length_squared(opposite - first) / 12);
    by_point.add(1, first, 0);
  });
  const MassSum& sum = by_area.weight > 0 ? by_area : (by_length.weight > 0 ? by_length : by_point);
  const double inertia_per_mass = sum.inertia / sum.weight;
  // A symmetric shape has its centre at the origin exactly.
  constexpr double kRounding = 1e-13;
  const bool is_centered = length(sum.center) <= kRounding * std::sqrt(inertia_per_mass);
  return {by_area.weight, is_centered ? Vec2{} : sum.center, inertia_per_mass};
}

}  // namespace jostle
