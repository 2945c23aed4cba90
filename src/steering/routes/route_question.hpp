#pragma once

#include "steering/routes/crowding.hpp"

#include <memory>

namespace jostle::detail {

/// A point, an area or a body's circle, as a box with a rounded skin.
struct Target {
  Aabb box;
  double skin = 0;

  [[nodiscard]] bool is_point() const { return box.min == box.max; }
  /// The point of the box that is nearest to `point`.
  [[nodiscard]] Vec2 nearest_to(Vec2 point) const {
    return {std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)};
  }
  /// It is negative inside the skin.
  [[nodiscard]] double distance_to(Vec2 point) const { return length(nearest_to(point) - point) - skin; }
};

/// All that a search depends on, but for the scenery. It is in the world's units, and never changes. So a
/// search can always be made again with the same result, and no save needs to hold one.
struct RouteQuestion {
  /// A body that has been removed leaves an inverted box, so that the others keep their places.
  std::shared_ptr<const std::vector<Target>> targets;
  std::shared_ptr<const Crowding> crowding;  ///< It may be null.
  double crowding_cost = 0;
  double radius = 0;
  Aabb focus;  ///< Where the bodies are. The search heads there first.
};

inline constexpr Target kLostTarget{{{1, 1}, {0, 0}}};
[[nodiscard]] inline bool is_lost(const Target& target) { return target.box.min.x > target.box.max.x; }

}  // namespace jostle::detail
