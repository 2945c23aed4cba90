#pragma once

#include "steering/crowd/agent_view.hpp"
#include "steering/wayfinder.hpp"

namespace jostle::detail {

/// Gives agents their next aims, from their routes. It is a view.
struct Planner {
  Atlas& atlas;
  Wayfinder& wayfinder;
  const BodyStore& bodies;
  const Torus& torus;
  const AgentCensus& census;
  const NavigatorConfig& config;

  void plan(const AgentView& view, Agent& agent) const;
};

/// The way of a circle from a point to the targets of a search.
[[nodiscard]] Path path_from(RouteSearch& search, Vec2 from);

}  // namespace jostle::detail
