#include "geometry/hull.hpp"

#include "core/assert.hpp"
#include "core/turned.hpp"
#include "geometry/directions.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace jostle::detail {
namespace {

/// The corners and then the normals of their edges, all turned. The normals are found before turning, which
/// would round a short edge's direction away.
void write_outline(std::span<const Vec2> corners, Vec2 turn, std::span<Vec2> vectors) {
  const std::size_t count = corners.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 backward = corners[i] - corners[i + 1 < count ? i + 1 : 0];
    vectors[i] = turned(corners[i], turn);
    vectors[count + i] = turned(perpendicular(polar(backward).unit), turn);
  }
}

void write_box(Box box, Vec2 turn, std::span<Vec2> vectors) {
  // A box at a right angle is listed like an unturned one, so that the pair tests know it for their fast
  // path.
  if (turn.x == 0) box = {box.height, box.width};
  if (turn.x == 0 || turn.y == 0) turn = {1, 0};
  const Vec2 half{box.width / 2, box.height / 2};
  const BoxHull upright({-half, half});
  const Hull hull = upright.view();
  for (std::size_t i = 0; i < 4; ++i) {
    vectors[i] = turned(hull.points[i], turn);
    vectors[4 + i] = turned(hull.normals[i], turn);
  }
}

/// How many points and normals a convex shape has. A circle's one point needs no room if it is the origin.
std::size_t vector_count(const Shape& shape, bool is_part) {
  JOSTLE_ASSERT(shape.as<Compound>() == nullptr);
  if (shape.as<Circle>() != nullptr) return is_part ? 1 : 0;
  if (const auto* capsule = shape.as<Capsule>()) return capsule->a == capsule->b ? 1 : 4;
  return shape.as<Box>() != nullptr ? 8 : 2 * shape.as<ConvexPolygon>()->points().size();
}

double skin_of(const Shape& shape) {
  if (const auto* circle = shape.as<Circle>()) return circle->radius;
  return shape.as<Capsule>() != nullptr ? shape.as<Capsule>()->radius : 0;
}

void write_shape(const Shape& shape, Vec2 turn, std::span<Vec2> vectors) {
  if (const auto* box = shape.as<Box>()) return write_box(*box, turn, vectors);
  if (const auto* polygon = shape.as<ConvexPolygon>()) return write_outline(polygon->points(), turn, vectors);
  const auto* capsule = shape.as<Capsule>();
  if (vectors.size() > 1) return write_outline(std::array{capsule->a, capsule->b}, turn, vectors);
  if (vectors.size() == 1) vectors[0] = capsule != nullptr ? turned(capsule->a, turn) : Vec2{};
}

void write_part(const CompoundPart& part, Vec2 turn, std::span<Vec2> vectors) {
  write_shape(part.shape, turned(turn_of(part.pose.angle), turn), vectors);
  const Vec2 offset = turned(part.pose.position, turn);
  for (Vec2& point : vectors.first((vectors.size() + 1) / 2)) point += offset;
}

}  // namespace

ShapeHull::ShapeHull(const Shape& shape, double angle)
    : vectors_(vector_count(shape, /*is_part=*/false)), radius_(skin_of(shape)) {
  if (!vectors_.empty()) set_turn(shape, turn_of(angle));
}

ShapeHull::ShapeHull(const CompoundPart& part, Vec2 turn)
    : vectors_(vector_count(part.shape, /*is_part=*/true)), radius_(skin_of(part.shape)) {
  set_turn(part, turn);
}

void ShapeHull::set_turn(const Shape& shape, Vec2 turn) { write_shape(shape, turn, vectors_); }

void ShapeHull::set_turn(const CompoundPart& part, Vec2 turn) { write_part(part, turn, vectors_); }

void for_each_unturned_part(const Shape& shape, FunctionRef<void(const Hull&)> visit) {
  std::array<Vec2, 2 * limits::kMaxPolygonPoints> room;
  if (const auto* compound = shape.as<Compound>()) {
    for (const CompoundPart& part : compound->parts()) {
      const std::span vectors(room.data(), vector_count(part.shape, /*is_part=*/true));
      write_part(part, {1, 0}, vectors);
      visit(hull_in(vectors, skin_of(part.shape)));
    }
    return;
  }
  const std::span vectors(room.data(), vector_count(shape, /*is_part=*/false));
  write_shape(shape, {1, 0}, vectors);
  visit(hull_in(vectors, skin_of(shape)));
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
