#pragma once

#include "steering/crowd/agent_view.hpp"
#include "steering/routes/waypoint.hpp"

namespace jostle::detail {

/// Shortest ways all touch the same corners, and would put a crowd in single file. So an agent passes a
/// corner with as much room as those on its inner side take up, or its share of what there is. This returns
/// the point to head for, in the map. `room` is the radius that the agent needs there.
[[nodiscard]] Vec2 in_lane(NavMap& map, const AgentCensus& census, const AgentView& view,
                           const Waypoint& waypoint, double room);

}  // namespace jostle::detail
