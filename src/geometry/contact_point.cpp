#include "geometry/hull_pair.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail {
namespace {

/// The sine of the angle within which an edge lies flat against a plane: a little above rounding.
constexpr double kFlat = 0x1p-44;

/// The edge or corner of a hull's core that leads in some direction.
struct Front {
  Vec2 start;
  Vec2 end;
};

Front front_of(const Hull& hull, Vec2 facing) {
  const std::size_t count = hull.normals.size();
  std::size_t leading = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (std::abs(cross(hull.normals[i], facing)) <= kFlat && dot(hull.normals[i], facing) > 0) {
      return {hull.points[i], hull.points[i + 1 < count ? i + 1 : 0]};
    }
    if (dot(hull.points[i] - hull.points[leading], facing) > 0) leading = i;
  }
  return {hull.points[leading], hull.points[leading]};
}

}  // namespace

Vec2 contact_point(const Hull& a, const Hull& b, Vec2 offset, const Separation& separation) {
  const Vec2 normal = separation.normal;
  const Vec2 tangent = perpendicular(normal);
  const Front front_a = front_of(a, normal);
  const Front front_b = front_of(b, -normal);
  // The fronts face each other, so that of `b` runs against the tangent.
  const double low = std::max(dot(front_a.start, tangent), dot(front_b.end + offset, tangent));
  const double high = std::min(dot(front_a.end, tangent), dot(front_b.start + offset, tangent));
  const double surface_a = dot(front_a.start, normal) + a.radius;
  const double surface_b = dot(front_b.start + offset, normal) - b.radius;
  return normal * ((surface_a + surface_b) / 2) + tangent * ((low + high) / 2);
}

}  // namespace jostle::detail
