#pragma once

#include "steering/map/nav_map.hpp"
#include "steering/routes/route_question.hpp"

namespace jostle::detail {

/// A body passes a gap that is narrower than itself by this share, as the world's tolerance lets it.
inline constexpr double kSqueeze = 0.99;

/// The best way from one node. It has no padding, so snapshots write it whole.
struct NodeRoute {
  Vec2 point;
  double cost = HUGE_VAL;
  /// The node after it, or `kNothing` if the way ends here.
  std::uint32_t next = kNothing;
  /// The furthest node of the way that is in sight, or `kNothing` if its end is.
  std::uint32_t corner = kNothing;
  std::uint32_t end = 0;
  /// The bends on the way to `next`, or `kNothing` if that is straight.
  std::uint32_t bends = kNothing;
  float ground_cost = 1;
  /// If this is 0, the way stops at the node that is nearest to its end.
  std::uint32_t reaches = 1;
};

/// A target, in cells. In a wrapping world, each image of a target is one.
struct RouteEnd {
  Target target;
  std::uint64_t source = 0;  ///< Its place among the targets of the goal.
};

/// The ways from many nodes to the nearest of some ends. Its lengths are in cells.
struct RouteTree {
  std::vector<NodeRoute> nodes;
  std::vector<std::array<Vec2, 4>> bends;
  std::vector<RouteEnd> ends;
  double radius = 0;  ///< It is a little less than the body's.

  [[nodiscard]] const NodeRoute& operator[](std::uint32_t number) const { return nodes[number]; }
  /// The point of a route's corner or, if it has none, where it meets its end as seen from `from`.
  [[nodiscard]] Vec2 corner_of(const NodeRoute& route, Vec2 from) const {
    return route.corner != kNothing ? nodes[route.corner].point : ends[route.end].target.nearest_to(from);
  }
};

/// Where a body joins a tree.
struct WayStart {
  const RouteTree* tree = nullptr;
  std::uint32_t node = 0;
  Vec2 step;  ///< The body can walk to this point, and from there straight to the node.

  [[nodiscard]] const NodeRoute& route() const { return (*tree)[node]; }
};

}  // namespace jostle::detail
