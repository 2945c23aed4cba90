#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/function_ref.hpp>
#include <jostle/core/limits.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/geometry/shape.hpp>

#include <array>
#include <span>
#include <vector>

namespace jostle::detail {

/// Any shape, already turned, as a convex core with a rounded skin. It is a view: something else owns the
/// arrays. A circle's core is one point, with no normals, and a capsule's is two, with two.
struct Hull {
  std::span<const Vec2> points;   ///< From the shape's origin, turning from +x towards +y.
  std::span<const Vec2> normals;  ///< Outward unit normal of the edge from each point to the next.
  double radius = 0;
};

inline constexpr std::array<Vec2, 1> kOrigin{};

[[nodiscard]] inline Hull circle_hull(double radius) { return {kOrigin, {}, radius}; }

/// Owns the hull of a box along the axes, which may have no width or height.
class BoxHull {
 public:
  explicit BoxHull(const Aabb& box)
      : points_{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}} {}
  [[nodiscard]] Hull view() const { return {points_, kNormals, 0}; }

 private:
  static constexpr std::array<Vec2, 4> kNormals{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  std::array<Vec2, 4> points_;
};

/// Owns the hull of a segment between two different points.
class SegmentHull {
 public:
  SegmentHull(Vec2 a, Vec2 b) : points_{a, b} {
    normals_[1] = perpendicular(normalized(b - a));
    normals_[0] = -normals_[1];
  }
  [[nodiscard]] Hull view() const { return {points_, normals_, 0}; }

 private:
  std::array<Vec2, 2> points_;
  std::array<Vec2, 2> normals_;
};

/// The points and then the normals of a hull.
[[nodiscard]] inline Hull hull_in(std::span<const Vec2> vectors, double radius) {
  if (vectors.empty()) return circle_hull(radius);
  const std::size_t points = (vectors.size() + 1) / 2;
  return {vectors.first(points), vectors.subspan(points), radius};
}

/// The `direction` of an angle, with no work for 0.
[[nodiscard]] inline Vec2 turn_of(double angle) { return angle == 0 ? Vec2{1, 0} : direction(angle); }

/// Owns the hull of any convex shape at an angle. Circles allocate nothing.
class ShapeHull {
 public:
  ShapeHull() = default;
  ShapeHull(const Shape& shape, double angle);
  /// A part of a compound that is turned by `turn`, from the compound's origin.
  ShapeHull(const CompoundPart& part, Vec2 turn);

  /// These give what the constructors would, for the same shape at another angle. They allocate nothing.
  void set_turn(const Shape& shape, Vec2 turn);
  void set_turn(const CompoundPart& part, Vec2 turn);

  [[nodiscard]] Hull view() const { return hull_in(vectors_, radius_); }

 private:
  std::vector<Vec2> vectors_;
  double radius_ = 0;
};

/// Calls `visit` with each convex part of a shape that is not turned. It allocates nothing.
void for_each_unturned_part(const Shape& shape, FunctionRef<void(const Hull&)> visit);

/// How far the hull reaches from its origin along a unit vector.
[[nodiscard]] inline double extent(const Hull& hull, Vec2 along) {
  double furthest = dot(hull.points[0], along);
  for (const Vec2 point : hull.points.subspan(1)) {
    const double reach = dot(point, along);
    furthest = reach > furthest ? reach : furthest;
  }
  return furthest + hull.radius;
}

/// A point well inside the hull: the mean of its corners.
[[nodiscard]] inline Vec2 middle(const Hull& hull) {
  Vec2 sum;
  for (const Vec2 point : hull.points) sum += point;
  return sum / static_cast<double>(hull.points.size());
}

/// The box around the hull, from its origin.
[[nodiscard]] Aabb bounds(const Hull& hull);
/// The radius of the circle about the origin that holds the hull.
[[nodiscard]] double bounding_radius(const Hull& hull);
/// The hull's width where it is narrowest.
[[nodiscard]] double narrowest_width(const Hull& hull);

}  // namespace jostle::detail
