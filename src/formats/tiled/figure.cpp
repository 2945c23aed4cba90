#include "formats/tiled/figure.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail::tiled {
namespace {

/// With so many sides, a curve is off by half a percent of its radius.
constexpr int kCurveSides = 32;

Vec2 spoke(int index) { return direction(2 * std::numbers::pi * index / kCurveSides); }

std::vector<Vec2> ellipse_corners(Vec2 size) {
  std::vector<Vec2> corners;
  for (int i = 0; i < kCurveSides; ++i) corners.push_back(size / 2 + scaling(size / 2)(spoke(i)));
  return corners;
}

std::vector<Vec2> capsule_corners(Vec2 size) {
  const auto [back, reach, radius] = capsule_in(size);
  const int first = reach.x > 0 ? -kCurveSides / 4 : 0;
  std::vector<Vec2> corners;
  for (const double end : {1, -1}) {
    for (int i = 0; i <= kCurveSides / 2; ++i)
      corners.push_back(size / 2 + (reach + spoke(first + i) * radius) * end);
  }
  return corners;
}

std::vector<Vec2> own_corners(const Figure& figure) {
  const Vec2 size = figure.size;
  if (figure.kind == FigureKind::kPolygon || figure.kind == FigureKind::kPolyline) return figure.points;
  if (figure.kind == FigureKind::kPoint || size == Vec2{}) return {Vec2{}};
  if (size.x == 0 || size.y == 0) return {{}, size};
  if (figure.kind == FigureKind::kEllipse) return ellipse_corners(size);
  if (figure.kind == FigureKind::kCapsule) return capsule_corners(size);
  return {{}, {size.x, 0}, size, {0, size.y}};
}

}  // namespace

Capsule capsule_in(Vec2 size) {
  const Vec2 half{std::abs(size.x) / 2, std::abs(size.y) / 2};
  const double radius = std::min(half.x, half.y);
  const Vec2 end = half - Vec2{radius, radius};
  return {-end, end, radius};
}

std::vector<Vec2> corners_of(const Figure& figure, const Affine& place) {
  std::vector<Vec2> corners = own_corners(figure);
  for (Vec2& corner : corners) corner = place(corner);
  return corners;
}

Aabb bounds_of(std::span<const Vec2> points) {
  Aabb box{points[0], points[0]};
  for (const Vec2 point : points) box = merged(box, {point, point});
  return box;
}

Aabb bounds_of(const Def& def) {
  if (const auto* body = std::get_if<BodyDef>(&def))
    return bounding_box(body->shape, {body->position, body->angle});
  if (const auto* outline = std::get_if<OutlineDef>(&def)) return bounds_of(outline->points);
  const auto& grid = std::get<TileGridDef>(def);
  return grid.bounds();
}

}  // namespace jostle::detail::tiled
