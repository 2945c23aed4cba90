#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/geometry/shape.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

// Slow geometry that shares no code with the library's, to check it against.

namespace jostle::reference {

/// Everything within `radius` of the convex hull of `points`.
struct Solid {
  std::vector<Vec2> points;
  double radius = 0;
};

inline Solid unplaced(const Shape& shape) {
  if (const auto* circle = shape.as<Circle>()) return {{Vec2{}}, circle->radius};
  if (const auto* capsule = shape.as<Capsule>()) return {{capsule->a, capsule->b}, capsule->radius};
  if (const auto* box = shape.as<Box>()) {
    const double x = box->width / 2;
    const double y = box->height / 2;
    return {{{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 0};
  }
  const auto points = shape.as<ConvexPolygon>()->points();
  return {{points.begin(), points.end()}, 0};
}

inline Solid solid(const Shape& shape, const Pose& pose) {
  Solid result = unplaced(shape);
  const Vec2 turn{std::cos(pose.angle), std::sin(pose.angle)};
  for (Vec2& point : result.points) point = point * turn.x + perpendicular(point) * turn.y + pose.position;
  return result;
}

inline Solid moved(Solid solid, Vec2 by) {
  for (Vec2& point : solid.points) point += by;
  return solid;
}

inline double reach(const Solid& solid, Vec2 along) {
  double furthest = -std::numeric_limits<double>::infinity();
  for (const Vec2 point : solid.points) furthest = std::max(furthest, dot(point, along));
  return furthest + solid.radius;
}

inline double gap_along(const Solid& a, const Solid& b, Vec2 normal) {
  return -reach(b, -normal) - reach(a, normal);
}

/// The signed gap is the widest along any direction, which is across an edge or from corner to corner.
inline double gap(const Solid& a, const Solid& b) {
  double widest = gap_along(a, b, {0, 1});
  const auto consider = [&](Vec2 axis) {
    if (axis == Vec2{}) return;
    const Vec2 unit = normalized(axis);
    widest = std::max({widest, gap_along(a, b, unit), gap_along(a, b, -unit)});
  };
  for (const Solid* each : {&a, &b}) {
    const std::vector<Vec2>& points = each->points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      consider(perpendicular(points[(i + 1) % points.size()] - points[i]));
    }
  }
  for (const Vec2 from : a.points) {
    for (const Vec2 to : b.points) consider(to - from);
  }
  return widest;
}

inline double gap(const Solid& solid, Vec2 point) { return gap(solid, Solid{{point}, 0}); }

/// The least gap while `a` moves, by golden-section search: the gap is convex in time.
inline double least_gap(const Solid& a, const Solid& b, Vec2 displacement) {
  constexpr double kGolden = 0.6180339887498949;
  const auto gap_at = [&](double t) { return gap(moved(a, displacement * t), b); };
  double low = 0;
  double high = 1;
  double at_left = gap_at(1 - kGolden);
  double at_right = gap_at(kGolden);
  for (int i = 0; i < 56; ++i) {
    if (at_left < at_right) {
      high = low + (high - low) * kGolden;
      at_right = at_left;
      at_left = gap_at(high - (high - low) * kGolden);
    } else {
      low = high - (high - low) * kGolden;
      at_left = at_right;
      at_right = gap_at(low + (high - low) * kGolden);
    }
  }
  return std::min({at_left, at_right, gap_at(0), gap_at(1)});
}

}  // namespace jostle::reference
