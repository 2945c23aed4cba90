#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/geometry/shape.hpp>

#include <optional>

// Pure functions on any two shapes. Each throws `Error` for a pose or vector that is not finite or is past
// the limit. `collide` and `distance` measure exactly. To a cast, an overlap that is only the rounding of the
// coordinates is touching.

namespace jostle {

/// How two shapes overlap.
struct Contact {
  Vec2 normal{};     ///< Unit vector from the first shape to the second.
  double depth = 0;  ///< How far the second must move along `normal` to end the overlap.
  Vec2 point{};      ///< The middle of the overlap.
  int part_a = 0;    ///< Of two compounds, the parts that overlap most deeply. All else describes those two.
  int part_b = 0;
};

/// How far apart two shapes are.
struct Distance {
  double gap = 0;  ///< Between the surfaces; minus the depth if they overlap.
  Vec2 normal{};   ///< Unit vector from the first shape to the second.
  Vec2 point_a{};  ///< On the first shape's surface.
  Vec2 point_b{};  ///< On the second's: `point_a + gap * normal`.
  int part_a = 0;  ///< Of two compounds, the nearest parts. All else describes those two.
  int part_b = 0;
};

/// Where a ray or a moving shape first meets a target.
struct Hit {
  double t = 0;   ///< The fraction of the way travelled, from 0 to 1.
  Vec2 point{};   ///< On the target's surface; a ray's start if it started inside.
  Vec2 normal{};  ///< Unit vector out of the target.
  /// They overlapped from the start: `t` is 0, and `normal` the shortest way out.
  bool started_inside = false;
};

/// The contact if the shapes overlap. Exact touching is not overlap.
[[nodiscard]] std::optional<Contact> collide(const Shape& a, const Pose& pose_a, const Shape& b,
                                             const Pose& pose_b);

/// The gap between the shapes, and their nearest points.
[[nodiscard]] Distance distance(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b);

/// Where the ray from `start` to `end` first meets `target`. A ray that grazes it hits, so none slips between
/// shapes that touch; one that starts on the surface and leads along it or away does not.
[[nodiscard]] std::optional<Hit> raycast(Vec2 start, Vec2 end, const Shape& target, const Pose& target_pose);

/// Where `shape`, moving from `pose` by `displacement`, first runs into `target`. Sliding along the target
/// or grazing it is no hit; arriving against it at t = 1 is.
[[nodiscard]] std::optional<Hit> shape_cast(const Shape& shape, const Pose& pose, Vec2 displacement,
                                            const Shape& target, const Pose& target_pose);

}  // namespace jostle
