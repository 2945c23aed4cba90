#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/geometry/shape.hpp>

#include <optional>

// These are pure functions on any two shapes. Each throws `Error` for a pose or vector that is not finite or
// is past the limit.
//
// `collide` and `distance` report even the smallest overlap. The two casts treat an overlap as touching if it
// is no more than a rounding error of the coordinates.

namespace jostle {

/// How two shapes overlap.
struct Contact {
  Vec2 normal{};     ///< Unit vector from the first shape to the second.
  double depth = 0;  ///< How far the second must move along `normal` to end the overlap.
  Vec2 point{};      ///< The middle of the overlap.
  /// If the first shape is a compound, its part that overlaps most deeply. The other fields describe that
  /// part.
  int part_a = 0;
  int part_b = 0;  ///< The same for the second shape.
};

/// How far apart two shapes are.
struct Distance {
  double gap = 0;  ///< The distance between the surfaces. If they overlap, it is minus the depth.
  Vec2 normal{};   ///< Unit vector from the first shape to the second.
  Vec2 point_a{};  ///< The nearest point on the first shape's surface.
  Vec2 point_b{};  ///< The nearest point on the second's, which is `point_a + gap * normal`.
  /// If the first shape is a compound, its nearest part. The other fields describe that part.
  int part_a = 0;
  int part_b = 0;  ///< The same for the second shape.
};

/// Where a ray or a moving shape first meets a target.
struct Hit {
  double t = 0;   ///< The fraction of the way travelled, from 0 to 1.
  Vec2 point{};   ///< On the target's surface. For a ray that started inside, it is the ray's start.
  Vec2 normal{};  ///< Unit vector out of the target.
  /// Whether the two overlapped from the start. If so, `t` is 0 and `normal` is the shortest way out.
  bool started_inside = false;
};

/// Returns the contact if the shapes overlap. Shapes that only touch do not overlap.
[[nodiscard]] std::optional<Contact> collide(const Shape& a, const Pose& pose_a, const Shape& b,
                                             const Pose& pose_b);

/// The gap between the shapes, and their nearest points.
[[nodiscard]] Distance distance(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b);

/// Returns where the ray from `start` to `end` first hits `target`, if it does.
///
/// A ray that grazes the target hits it, so that no ray slips between shapes that touch. A ray that starts on
/// the surface, and leads along it or away from it, does not hit.
[[nodiscard]] std::optional<Hit> raycast(Vec2 start, Vec2 end, const Shape& target, const Pose& target_pose);

/// Moves `shape` from `pose` by `displacement`, and returns where it first hits `target`, if it does.
///
/// Sliding along the target or grazing it is not a hit. Reaching it at the very end is a hit, at t = 1.
[[nodiscard]] std::optional<Hit> shape_cast(const Shape& shape, const Pose& pose, Vec2 displacement,
                                            const Shape& target, const Pose& target_pose);

}  // namespace jostle
