#include <jostle/geometry/collide.hpp>

#include "core/check.hpp"
#include "geometry/hull.hpp"
#include "geometry/hull_pair.hpp"
#include "geometry/rounding.hpp"

namespace jostle {
namespace {

using detail::ShapeHull;

ShapeHull checked_hull(const Shape& shape, const Pose& pose, detail::Name position, detail::Name angle) {
  detail::check_vector(position, pose.position);
  detail::check_number(angle, pose.angle);
  return {shape, pose.angle};
}

Vec2 without_negative_zero(Vec2 v) { return v + Vec2{}; }

/// Two checked shapes, seen from the first.
struct PlacedPair {
  PlacedPair(const Shape& shape_a, const Pose& pose_a, const Shape& shape_b, const Pose& pose_b)
      : a(checked_hull(shape_a, pose_a, "pose_a.position", "pose_a.angle")),
        b(checked_hull(shape_b, pose_b, "pose_b.position", "pose_b.angle")),
        origin(pose_a.position),
        offset(pose_b.position - pose_a.position) {}

  [[nodiscard]] detail::Separation separation() const {
    const detail::Separation found = detail::separation(a.view(), b.view(), offset);
    return {without_negative_zero(found.normal), found.gap + 0.0};
  }
  [[nodiscard]] Vec2 middle(const detail::Separation& across) const {
    return origin + detail::contact_point(a.view(), b.view(), offset, across);
  }

  ShapeHull a;
  ShapeHull b;
  Vec2 origin;
  Vec2 offset;
};

/// Where a shape at `offset` meets the surface of `target` that faces `normal`.
Vec2 point_on_target(const detail::Hull& target, const detail::Hull& shape, Vec2 offset, Vec2 normal) {
  const Vec2 middle = detail::contact_point(target, shape, offset, {normal, 0});
  return middle + normal * (detail::extent(target, normal) - dot(middle, normal));
}

}  // namespace

Aabb bounding_box(const Shape& shape, const Pose& pose) {
  const ShapeHull hull = checked_hull(shape, pose, "pose.position", "pose.angle");
  return translated(detail::bounds(hull.view()), pose.position);
}

std::optional<Contact> collide(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
  const PlacedPair pair(a, pose_a, b, pose_b);
  const detail::Separation separation = pair.separation();
  if (separation.gap >= 0) return std::nullopt;
  return Contact{separation.normal, -separation.gap, pair.middle(separation)};
}

Distance distance(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
  const PlacedPair pair(a, pose_a, b, pose_b);
  const detail::Separation separation = pair.separation();
  const Vec2 across = separation.normal * separation.gap;
  const Vec2 point_a = pair.middle(separation) - across / 2;
  return {separation.gap, separation.normal, point_a, point_a + across};
}

std::optional<Hit> raycast(Vec2 start, Vec2 end, const Shape& target, const Pose& target_pose) {
  detail::check_vector("start", start);
  detail::check_vector("end", end);
  const ShapeHull hull = checked_hull(target, target_pose, "target_pose.position", "target_pose.angle");
  const Vec2 from = start - target_pose.position;
  const double noise =
      detail::surface_noise(hull.view(), detail::circle_hull(0), from, detail::coordinate_noise(start));
  std::optional<Hit> hit = detail::raycast(from, end - start, hull.view(), noise);
  if (!hit) return std::nullopt;
  if (hit->t == 0 && !hit->started_inside && detail::grazed_side(from, end - start, hull.view(), noise))
    return std::nullopt;  // It runs along the surface that it starts on.
  hit->point = hit->t == 0 ? start : hit->point + target_pose.position;
  hit->normal = without_negative_zero(hit->normal);
  return hit;
}

std::optional<Hit> shape_cast(const Shape& shape, const Pose& pose, Vec2 displacement, const Shape& target,
                              const Pose& target_pose) {
  const ShapeHull mover = checked_hull(shape, pose, "pose.position", "pose.angle");
  detail::check_vector("displacement", displacement);
  const ShapeHull still = checked_hull(target, target_pose, "target_pose.position", "target_pose.angle");
  // Seen from the target, so that the normal points out of it.
  const Vec2 offset = pose.position - target_pose.position;
  const double noise =
      detail::surface_noise(still.view(), mover.view(), offset, detail::coordinate_noise(pose.position));
  const std::optional<detail::Approach> found =
      detail::real_approach(still.view(), mover.view(), offset, -displacement, noise);
  if (!found) return std::nullopt;
  const Vec2 point =
      point_on_target(still.view(), mover.view(), offset + displacement * found->t, found->normal);
  return Hit{found->t, target_pose.position + point, without_negative_zero(found->normal), found->gap < 0};
}

}  // namespace jostle
