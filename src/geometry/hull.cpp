#include "geometry/hull.hpp"

#include "core/turned.hpp"
#include "geometry/directions.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace jostle::detail {
namespace {

/// The corners and then the normals of their edges, all turned. The normals are found before turning, which
/// would round a short edge's direction away.
std::vector<Vec2> outline_vectors(std::span<const Vec2> corners, Vec2 turn) {
  const std::size_t count = corners.size();
  std::vector<Vec2> vectors(2 * count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 backward = corners[i] - corners[i + 1 < count ? i + 1 : 0];
    vectors[i] = turned(corners[i], turn);
    vectors[count + i] = turned(perpendicular(polar(backward).unit), turn);
  }
  return vectors;
}

std::vector<Vec2> box_vectors(Box box, Vec2 turn) {
  // A box at a right angle is listed like an unturned one, so that the pair tests know it for their fast
  // path.
  if (turn.x == 0) box = {box.height, box.width};
  if (turn.x == 0 || turn.y == 0) turn = {1, 0};
  const Vec2 half{box.width / 2, box.height / 2};
  const BoxHull upright({-half, half});
  const Hull hull = upright.view();
  std::vector<Vec2> vectors(8);
  for (std::size_t i = 0; i < 4; ++i) {
    vectors[i] = turned(hull.points[i], turn);
    vectors[4 + i] = turned(hull.normals[i], turn);
  }
  return vectors;
}

std::vector<Vec2> capsule_vectors(const Capsule& capsule, Vec2 turn) {
  if (capsule.a == capsule.b) return {turned(capsule.a, turn)};
  return outline_vectors(std::array{capsule.a, capsule.b}, turn);
}

}  // namespace

ShapeHull::ShapeHull(const Shape& shape, double angle) {
  if (const auto* circle = shape.as<Circle>()) {
    radius_ = circle->radius;
    return;
  }
  const Vec2 turn = angle == 0 ? Vec2{1, 0} : direction(angle);
  if (const auto* box = shape.as<Box>()) {
    vectors_ = box_vectors(*box, turn);
  } else if (const auto* capsule = shape.as<Capsule>()) {
    vectors_ = capsule_vectors(*capsule, turn);
    radius_ = capsule->radius;
  } else {
    vectors_ = outline_vectors(shape.as<ConvexPolygon>()->points(), turn);
  }
}

Aabb bounds(const Hull& hull) {
  Aabb core{hull.points[0], hull.points[0]};
  for (const Vec2 point : hull.points.subspan(1)) core = merged(core, {point, point});
  return expanded(core, hull.radius);
}

double bounding_radius(const Hull& hull) {
  double square = 0;
  for (const Vec2 point : hull.points) square = std::max(square, length_squared(point));
  return std::sqrt(square) + hull.radius;
}

double narrowest_width(const Hull& hull) {
  if (hull.points.size() <= 2) return 2 * hull.radius;
  // A convex polygon is narrowest across one of its edges.
  double narrowest = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < hull.normals.size(); ++i) {
    double width = 0;
    for (const Vec2 point : hull.points)
      width = std::max(width, dot(hull.points[i] - point, hull.normals[i]));
    narrowest = std::min(narrowest, width);
  }
  return narrowest + 2 * hull.radius;
}

}  // namespace jostle::detail
