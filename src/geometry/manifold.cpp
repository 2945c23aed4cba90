// Two hulls are tested on the normals of their faces, by the separating axis theorem. The face with the
// widest gap is the *reference*. The other hull's face that opposes it most is the *incident* face, and the
// part of that which lies over the reference face gives the two points. Where two corners are nearest
// instead, the exact separation gives one point.

#include "geometry/manifold.hpp"

#include "geometry/nearest.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail {
namespace {

struct Face {
  std::size_t index = 0;
  double gap = -HUGE_VAL;  ///< From it to the other hull's core.
};

Face widest_face(const Hull& own, const Hull& other, Vec2 offset) {
  Face widest;
  for (std::size_t i = 0; i < own.normals.size(); ++i) {
    const Vec2 normal = own.normals[i];
    double nearest = dot(normal, other.points[0]);
    for (const Vec2 point : other.points.subspan(1)) nearest = std::min(nearest, dot(normal, point));
    const double gap = nearest + dot(normal, offset - own.points[i]);
    widest.index = gap > widest.gap ? i : widest.index;
    widest.gap = std::max(widest.gap, gap);
  }
  return widest;
}

std::size_t face_towards(const Hull& hull, Vec2 way) {
  std::size_t best = 0;
  double most = -HUGE_VAL;
  for (std::size_t i = 0; i < hull.normals.size(); ++i) {
    const double facing = dot(hull.normals[i], way);
    best = facing > most ? i : best;
    most = std::max(most, facing);
  }
  return best;
}

Vec2 end_of_face(const Hull& hull, std::size_t face) {
  return hull.points[face + 1 < hull.points.size() ? face + 1 : 0];
}

/// Clips the incident face to the sides of the reference face. It gives no points if none of it lies over
/// that.
Manifold clipped(const Hull& reference, std::size_t face, const Hull& other, Vec2 offset, double slack) {
  const Vec2 normal = reference.normals[face];
  const Vec2 tangent = perpendicular(normal);
  const Vec2 base = reference.points[face];
  const std::size_t incident = face_towards(other, -normal);
  // The incident face runs against the tangent.
  const Vec2 from = end_of_face(other, incident) + offset - base;
  const Vec2 to = other.points[incident] + offset - base;
  const double from_along = dot(from, tangent);
  const double to_along = dot(to, tangent);
  const double low = std::max(from_along, 0.0);
  const double high = std::min(to_along, dot(end_of_face(reference, face) - base, tangent));
  if (high < low) return {normal};
  const double from_height = dot(from, normal);
  const double rise = dot(to, normal) - from_height;
  const auto point_at = [&](double along, double height) {
    return ManifoldPoint{base + tangent * along + normal * ((height + reference.radius - other.radius) / 2),
                         height - reference.radius - other.radius};
  };
  if (to_along - from_along <= slack) return {normal, {point_at(low, from_height + std::min(rise, 0.0))}, 1};
  const double slope = rise / (to_along - from_along);
  Manifold found{normal,
                 {point_at(low, from_height + slope * (low - from_along)),
                  point_at(high, from_height + slope * (high - from_along))},
                 2};
  if (high - low <= slack) found = {normal, {found.deepest()}, 1};
  return found;
}

/// A manifold that was found from `b`, as `a` sees it.
Manifold flipped(Manifold found, Vec2 offset) {
  found.normal = -found.normal;
  if (found.count == 2) std::swap(found.points[0], found.points[1]);
  for (ManifoldPoint& one : found.points) one.point += offset;
  return found;
}

Manifold within(Manifold found, double margin) {
  if (found.count == 2 && std::max(found.points[0].gap, found.points[1].gap) > margin)
    found = {found.normal, {found.deepest()}, 1};
  if (found.points[0].gap > margin) found.count = 0;
  return found;
}

Manifold with_least_gap(Manifold found, double gap) {
  found.least_gap = gap;
  return found;
}

Manifold one_point(const Hull& a, const Hull& b, Vec2 offset, const Separation& plane) {
  if (a.normals.empty())
    return {plane.normal, {{{a.points[0] + plane.normal * (a.radius + plane.gap / 2), plane.gap}}}, 1};
  if (b.normals.empty())
    return {
        plane.normal, {{{b.points[0] + offset - plane.normal * (b.radius + plane.gap / 2), plane.gap}}}, 1};
  return {plane.normal, {{{contact_point(a, b, offset, plane), plane.gap}}}, 1};
}

}  // namespace

Manifold manifold_across(const Hull& a, const Hull& b, Vec2 offset, const Separation& plane, double margin,
                         double slack) {
  if (plane.gap > margin) return {};
  if (a.normals.empty() || b.normals.empty()) return one_point(a, b, offset, plane);
  const std::size_t face_a = face_towards(a, plane.normal);
  const std::size_t face_b = face_towards(b, -plane.normal);
  const double facing_a = dot(a.normals[face_a], plane.normal);
  const double facing_b = -dot(b.normals[face_b], plane.normal);
  if (std::max(facing_a, facing_b) < kOneFace) return one_point(a, b, offset, plane);
  const Manifold found = facing_a > facing_b ? clipped(a, face_a, b, offset, slack)
                                             : flipped(clipped(b, face_b, a, -offset, slack), offset);
  const bool misses_nearest = found.count == 0 || found.deepest().gap > plane.gap + slack;
  return misses_nearest ? one_point(a, b, offset, plane) : within(found, margin);
}

Manifold manifold_of(const Hull& a, const Hull& b, Vec2 offset, double margin, double slack) {
  const double skins = a.radius + b.radius;
  if (a.normals.empty() || b.normals.empty()) {
    const Separation plane = a.normals.empty() && b.normals.empty()
                                 ? circle_separation(offset + (b.points[0] - a.points[0]), skins)
                                 : separation(a, b, offset);
    return with_least_gap(manifold_across(a, b, offset, plane, margin, slack), plane.gap);
  }
  const Face of_a = widest_face(a, b, offset);
  if (of_a.gap > skins + margin) return with_least_gap({}, margin);
  const Face of_b = widest_face(b, a, -offset);
  const double gap = std::max(of_a.gap, of_b.gap) - skins;
  if (gap > margin) return with_least_gap({}, margin);
  const Manifold found = of_b.gap > of_a.gap + kReferenceTieShare * slack
                             ? flipped(clipped(b, of_b.index, a, -offset, slack), offset)
                             : clipped(a, of_a.index, b, offset, slack);
  // Sharp corners that face each other need no contact until a face is in the way. Round ones may touch
  // before that.
  const bool misses_nearest = found.count == 0 || found.deepest().gap > gap + slack;
  // Short faces can lie side by side, far from where their hulls overlap.
  const bool misses_overlap = gap < -slack && (found.count == 0 || found.deepest().gap > gap / 2);
  if ((misses_nearest && skins > 0) || misses_overlap)
    return with_least_gap(manifold_across(a, b, offset, separation(a, b, offset), margin, slack), gap);
  return with_least_gap(within(found, margin), gap);
}

}  // namespace jostle::detail
