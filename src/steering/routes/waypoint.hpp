#pragma once

#include "steering/routes/route_search.hpp"

namespace jostle::detail {

/// Where a body heads for now. It is in cells.
struct Waypoint {
  Vec2 point;
  /// How far off the next bend of its way is, and to which side that turns: 1 from +x towards +y, −1 the
  /// other way, and 0 if the point is the end.
  double bend_distance = 0;
  int bend_side = 0;
  bool reaches = true;
  /// If a wall hides the rest, the node from which the stretch that holds the point leads on.
  std::optional<Vec2> lead{};
};

/// Pulls the way from `from` taut, as far as it can see. `radius` is the room that the body needs.
[[nodiscard]] Waypoint next_waypoint(NavMap& map, Vec2 from, const WayStart& start, double radius);

/// The same for the whole way. The result starts with `from`.
[[nodiscard]] std::vector<Vec2> whole_way(NavMap& map, Vec2 from, const WayStart& start);

/// How far a circle can go straight from `from` towards `to`.
[[nodiscard]] Vec2 furthest_towards(NavMap& map, Vec2 from, Vec2 to, double radius);

/// Where to flee to from the targets of a search, or nothing if the way to them is at least `safe` long.
[[nodiscard]] std::optional<Vec2> refuge(RouteSearch& search, Vec2 from, const Foothold& foothold,
                                         double safe, double radius);

}  // namespace jostle::detail
