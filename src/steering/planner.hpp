#pragma once

#include "steering/atlas.hpp"
#include "steering/crowd/agent_view.hpp"

namespace jostle::detail {

/// Gives agents their next aims, from their routes. It is a view.
struct Planner {
  Atlas& atlas;
  const BodyStore& bodies;
  const Torus& torus;
  const NeighborGrid& grid;
  const NavigatorConfig& config;
  std::size_t agent_count = 0;

  void plan(const AgentView& view, Agent& agent) const;
};

/// The way of a circle from a point to the targets of a search.
[[nodiscard]] Path path_from(RouteSearch& search, Vec2 from);

}  // namespace jostle::detail
