#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/world/body.hpp>

#include <optional>
#include <span>
#include <vector>

namespace jostle {

/// Where a `Navigator` sends bodies: to the nearest of some points, areas and bodies, or away from them all.
/// "Nearest" is by the way that a body would walk.
struct Goal {
  std::vector<Vec2> points{};
  std::vector<Aabb> areas{};     ///< A body has arrived once its centre is in one.
  std::vector<BodyId> bodies{};  ///< They are followed as they move. One that is removed drops out.
  /// A body has arrived once it is this near, as a unit with a range would.
  double within = 0;
  /// If this is set, bodies flee instead, until the walk to all of the above is this long.
  std::optional<double> flee_distance{};

  [[nodiscard]] static Goal point(Vec2 point, double within = 0) {
    return {.points = {point}, .within = within};
  }
  [[nodiscard]] static Goal area(const Aabb& area) { return {.areas = {area}}; }
  [[nodiscard]] static Goal body(BodyId body, double within = 0) {
    return {.bodies = {body}, .within = within};
  }
  [[nodiscard]] static Goal nearest_of(std::span<const Vec2> points) {
    return {.points = {points.begin(), points.end()}};
  }
  [[nodiscard]] static Goal nearest_of(std::span<const Aabb> areas) {
    return {.areas = {areas.begin(), areas.end()}};
  }
  [[nodiscard]] static Goal nearest_of(std::span<const BodyId> bodies) {
    return {.bodies = {bodies.begin(), bodies.end()}};
  }
  [[nodiscard]] static Goal away_from(Goal threat, double distance) {
    threat.flee_distance = distance;
    return threat;
  }

  friend bool operator==(const Goal&, const Goal&) = default;
};

}  // namespace jostle
