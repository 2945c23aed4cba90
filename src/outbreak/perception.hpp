#pragma once

#include <jostle/core/vec2.hpp>

#include "outbreak/point_grid.hpp"
#include "outbreak/walls.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace jostle::outbreak {

struct Walkers;

/// Where the two sides are, for those who look around. The bitten are on neither.
class Perception {
 public:
  /// Takes note of the walkers in `area`.
  void survey(const Walkers& walkers, const Aabb& area);

  /// The nearest human within `sight` who is not behind a wall.
  [[nodiscard]] std::optional<Vec2> nearest_human(const Walls& walls, Vec2 eye, double sight) const;
  /// The direction away from the zombies in sight, of which the nearer count for more; none if there are
  /// none.
  [[nodiscard]] std::optional<Vec2> away_from_zombies(const Walls& walls, Vec2 eye, double sight) const;

 private:
  std::vector<Vec2> human_positions_;
  std::vector<Vec2> zombie_positions_;
  PointGrid humans_;
  PointGrid zombies_;
};

}  // namespace jostle::outbreak
