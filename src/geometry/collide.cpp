#include <jostle/geometry/collide.hpp>

#include "core/check.hpp"
#include "geometry/parts.hpp"
#include "geometry/rounding.hpp"

namespace jostle {
namespace {

using detail::Hull;
using detail::ShapeParts;

ShapeParts checked_parts(const Shape& shape, const Pose& pose, detail::Name position, detail::Name angle) {
  detail::check_vector(position, pose.position);
  detail::check_number(angle, pose.angle);
  return {shape, pose.angle};
}

Vec2 without_negative_zero(Vec2 v) { return v + Vec2{}; }

/// Two checked shapes, seen from the first.
struct PlacedPair {
  PlacedPair(const Shape& shape_a, const Pose& pose_a, const Shape& shape_b, const Pose& pose_b)
      : a(checked_parts(shape_a, pose_a, "pose_a.position", "pose_a.angle")),
        b(checked_parts(shape_b, pose_b, "pose_b.position", "pose_b.angle")),
        origin(pose_a.position),
        offset(pose_b.position - pose_a.position),
        parts(detail::nearest_parts(a.view(), b.view(), offset)) {}

  [[nodiscard]] detail::Separation separation() const {
    const detail::Separation found = detail::separation(a.view()[parts[0]], b.view()[parts[1]], offset);
    return {without_negative_zero(found.normal), found.gap + 0.0};
  }
  [[nodiscard]] Vec2 middle(const detail::Separation& across) const {
    return origin + detail::contact_point(a.view()[parts[0]], b.view()[parts[1]], offset, across);
  }

  ShapeParts a;
  ShapeParts b;
  Vec2 origin;
  Vec2 offset;
  detail::PartPair parts;
};

/// Where a shape at `offset` meets the surface of `target` that faces `normal`.
Vec2 point_on_target(const detail::Hull& target, const detail::Hull& shape, Vec2 offset, Vec2 normal) {
  const Vec2 middle = detail::contact_point(target, shape, offset, {normal, 0});
  return middle + normal * (detail::extent(target, normal) - dot(middle, normal));
}

std::optional<Hit> ray_on_part(Vec2 start, Vec2 end, const Hull& target, Vec2 position) {
  const Vec2 from = start - position;
  const double noise =
      detail::surface_noise(target, detail::circle_hull(0), from, detail::coordinate_noise(start));
  std::optional<Hit> hit = detail::raycast(from, end - start, target, noise);
  if (!hit) return std::nullopt;
  if (hit->t == 0 && !hit->started_inside && detail::grazed_side(from, end - start, target, noise))
    return std::nullopt;  // It runs along the surface that it starts on.
  hit->point = hit->t == 0 ? start : hit->point + position;
  hit->normal = without_negative_zero(hit->normal);
  return hit;
}

std::optional<Hit> cast_on_part(const Hull& mover, Vec2 start, Vec2 displacement, const Hull& target,
                                Vec2 position) {
  // Seen from the target, so that the normal points out of it.
  const Vec2 offset = start - position;
  const double noise = detail::surface_noise(target, mover, offset, detail::coordinate_noise(start));
  const std::optional<detail::Approach> found =
      detail::real_approach(target, mover, offset, -displacement, noise);
  if (!found) return std::nullopt;
  const Vec2 point = point_on_target(target, mover, offset + displacement * found->t, found->normal);
  return Hit{found->t, position + point, without_negative_zero(found->normal), found->gap < 0};
}

void keep_first(std::optional<Hit>& first, const std::optional<Hit>& hit) {
  if (hit &&
      (!first || std::pair(hit->t, !hit->started_inside) < std::pair(first->t, !first->started_inside)))
    first = hit;
}

}  // namespace

Aabb bounding_box(const Shape& shape, const Pose& pose) {
  const ShapeParts hull = checked_parts(shape, pose, "pose.position", "pose.angle");
  return translated(detail::bounds(hull.view()), pose.position);
}

std::optional<Contact> collide(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
  const PlacedPair pair(a, pose_a, b, pose_b);
  const detail::Separation separation = pair.separation();
  if (separation.gap >= 0) return std::nullopt;
  return Contact{separation.normal, -separation.gap, pair.middle(separation), static_cast<int>(pair.parts[0]),
                 static_cast<int>(pair.parts[1])};
}

Distance distance(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
  const PlacedPair pair(a, pose_a, b, pose_b);
  const detail::Separation separation = pair.separation();
  const Vec2 across = separation.normal * separation.gap;
  const Vec2 point_a = pair.middle(separation) - across / 2;
  return {separation.gap,
          separation.normal,
          point_a,
          point_a + across,
          static_cast<int>(pair.parts[0]),
          static_cast<int>(pair.parts[1])};
}

std::optional<Hit> raycast(Vec2 start, Vec2 end, const Shape& target, const Pose& target_pose) {
  detail::check_vector("start", start);
  detail::check_vector("end", end);
  const ShapeParts hull = checked_parts(target, target_pose, "target_pose.position", "target_pose.angle");
  std::optional<Hit> first;
  for (const detail::ShapeHull& part : hull.hulls())
    keep_first(first, ray_on_part(start, end, part.view(), target_pose.position));
  return first;
}

std::optional<Hit> shape_cast(const Shape& shape, const Pose& pose, Vec2 displacement, const Shape& target,
                              const Pose& target_pose) {
  const ShapeParts mover = checked_parts(shape, pose, "pose.position", "pose.angle");
  detail::check_vector("displacement", displacement);
  const ShapeParts still = checked_parts(target, target_pose, "target_pose.position", "target_pose.angle");
  std::optional<Hit> first;
  for (const detail::ShapeHull& own : mover.hulls()) {
    for (const detail::ShapeHull& part : still.hulls())
      keep_first(first,
                 cast_on_part(own.view(), pose.position, displacement, part.view(), target_pose.position));
  }
  return first;
}

}  // namespace jostle
