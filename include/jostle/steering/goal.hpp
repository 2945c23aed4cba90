#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/world/body.hpp>

#include <optional>
#include <span>
#include <vector>

namespace jostle {

/// Where a `Navigator` sends bodies. Each body goes to the nearest of the goal's points, areas and bodies, by
/// walking distance. With `flee_distance`, it runs away from all of them instead.
struct Goal {
  std::vector<Vec2> points{};
  std::vector<Aabb> areas{};  ///< A body has arrived once its centre is in one.
  /// Bodies to chase as they move. A body that is removed from the world is dropped from the goal.
  std::vector<BodyId> bodies{};
  /// A body has arrived once it is within this distance of its target, with no wall between them.
  double within = 0;
  /// If this is set, bodies flee until their walking distance from every target is at least this.
  std::optional<double> flee_distance{};

  /// Go to a point, or to within a range of it.
  [[nodiscard]] static Goal point(Vec2 point, double within = 0) {
    return {.points = {point}, .within = within};
  }
  /// Go into a box.
  [[nodiscard]] static Goal area(const Aabb& area) { return {.areas = {area}}; }
  /// Chase a body, or keep within a range of it.
  [[nodiscard]] static Goal body(BodyId body, double within = 0) {
    return {.bodies = {body}, .within = within};
  }
  /// Go to the nearest of some points.
  [[nodiscard]] static Goal nearest_of(std::span<const Vec2> points) {
    return {.points = {points.begin(), points.end()}};
  }
  /// Go into the nearest of some boxes.
  [[nodiscard]] static Goal nearest_of(std::span<const Aabb> areas) {
    return {.areas = {areas.begin(), areas.end()}};
  }
  /// Chase the nearest of some bodies.
  [[nodiscard]] static Goal nearest_of(std::span<const BodyId> bodies) {
    return {.bodies = {bodies.begin(), bodies.end()}};
  }
  /// Flee until the walking distance from `threat` is at least `distance`.
  [[nodiscard]] static Goal away_from(Goal threat, double distance) {
    threat.flee_distance = distance;
    return threat;
  }

  friend bool operator==(const Goal&, const Goal&) = default;
};

}  // namespace jostle
