#include <jostle/core/error.hpp>

#include "core/check.hpp"
#include "formats/tiled/figure.hpp"
#include "world/terrain/outline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

// Chooses the simplest thing in a world that has a figure's shape.

namespace jostle::detail::tiled {
namespace {

/// Whether `place` leaves circles round.
bool keeps_angles(const Affine& place) {
  const double size = length_squared(place.x);
  return std::abs(dot(place.x, place.y)) + std::abs(size - length_squared(place.y)) <= size * 1e-12;
}

std::optional<Shape> round_shape(const Figure& figure, const Affine& place) {
  const Vec2 half = figure.size / 2;
  if (figure.kind == FigureKind::kEllipse && keeps_angles(place * scaling(half))) {
    return Circle{length(place.x * half.x)};
  }
  if (figure.kind != FigureKind::kCapsule || !keeps_angles(place)) return std::nullopt;
  const Capsule capsule = capsule_in(figure.size);
  const Vec2 end = Affine{place.x, place.y}(capsule.b);
  return Capsule{-end, end, capsule.radius * length(place.x)};
}

bool is_upright_box(std::span<const Vec2> p) {
  if (p.size() != 4 || p[0].x == p[2].x || p[0].y == p[2].y) return false;
  const Vec2 one{p[0].x, p[2].y};
  const Vec2 other{p[2].x, p[0].y};
  return (p[1] == one && p[3] == other) || (p[1] == other && p[3] == one);
}

/// About the centre of the corners' bounds.
std::optional<Shape> convex_shape(std::vector<Vec2> corners) {
  const Aabb box = bounds_of(corners);
  if (is_upright_box(corners)) return Box{box.size().x, box.size().y};
  for (Vec2& corner : corners) corner -= box.center();
  try {
    return ConvexPolygon(std::move(corners));
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool crosses_itself(const std::vector<Vec2>& corners) {
  try {
    return !Outline({.points = corners}).closed();
  } catch (const Error&) {
    return true;
  }
}

/// Positive if the corners run clockwise on the screen.
double signed_area(std::span<const Vec2> corners) {
  double sum = 0;
  for (std::size_t i = 2; i < corners.size(); ++i)
    sum += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  return sum / 2;
}

Vec2 outward(Side side) {
  if (side == Side::kTop || side == Side::kBottom) return {0, side == Side::kTop ? -1.0 : 1.0};
  return {side == Side::kLeft ? -1.0 : 1.0, 0};
}

/// A closed outline cannot be one-way, so the runs of sides that face the open side stand for it.
std::vector<Def> faces_towards(Side side, std::vector<Vec2> corners) {
  if (signed_area(corners) < 0) std::reverse(corners.begin(), corners.end());
  const auto corner = [&](std::size_t i) { return corners[i % corners.size()]; };
  const auto faces = [&](std::size_t i) { return cross(outward(side), corner(i + 1) - corner(i)) > 0; };
  std::size_t start = 0;
  while (start < corners.size() && faces(start)) ++start;
  std::vector<Def> chains;
  for (std::size_t i = start + 1; i < start + corners.size(); ++i) {
    if (!faces(i)) continue;
    if (!faces(i - 1)) chains.emplace_back(OutlineDef{.points = {corner(i)}, .closed = false});
    std::get<OutlineDef>(chains.back()).points.push_back(corner(i + 1));
  }
  return chains;
}

Def static_body(const Shape& shape, Vec2 position) {
  return BodyDef{.type = PhysicsType::kStatic, .shape = shape, .position = position};
}

std::vector<Def> polygon_defs(std::vector<Vec2> corners, std::optional<Side> one_way, Warn warn) {
  if (const std::optional<Shape> shape = convex_shape(corners)) {
    return {static_body(*shape, bounds_of(corners).center())};
  }
  if (!crosses_itself(corners)) {
    if (one_way) return faces_towards(*one_way, std::move(corners));
    return {OutlineDef{.points = std::move(corners)}};
  }
  warn("the polygon crosses itself, so its sides collide but its inside is hollow");
  corners.push_back(corners.front());
  return {OutlineDef{.points = std::move(corners), .closed = false}};
}

std::vector<Def> shape_defs(const Figure& figure, const Affine& place, std::optional<Side> one_way,
                            Warn warn) {
  std::vector<Vec2> corners = corners_of(figure, place);
  for (const Vec2 corner : corners) check_vector("a corner", corner);
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  const bool is_line = figure.kind == FigureKind::kPolyline;
  if (!is_line && corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
  if (corners.size() < 2) {
    warn("the shape has no size, so nothing collides with it");
    return {};
  }
  if (is_line || corners.size() == 2) return {OutlineDef{.points = std::move(corners), .closed = false}};
  if (const std::optional<Shape> shape = round_shape(figure, place)) {
    return {static_body(*shape, place(figure.size / 2))};
  }
  return polygon_defs(std::move(corners), one_way, warn);
}

}  // namespace

std::vector<Def> to_defs(const Figure& figure, const Affine& place, std::optional<Side> one_way, Warn warn) {
  if (figure.kind == FigureKind::kPoint || figure.kind == FigureKind::kText) return {};
  std::vector<Def> defs = shape_defs(figure, place, one_way, warn);
  for (Def& def : defs) std::visit([&](auto& any) { any.one_way = one_way; }, def);
  return defs;
}

}  // namespace jostle::detail::tiled
