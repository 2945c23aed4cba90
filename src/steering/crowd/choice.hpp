#pragma once

#include "steering/crowd/avoidance.hpp"

namespace jostle::detail {

/// Chooses agents' velocities, from their aims and their surroundings, and notices when they have arrived. It
/// is a view, and threads may use it at once.
struct Chooser {
  const NeighborGrid& grid;
  const HeadingMap& headings;
  const Torus& torus;
  const NavigatorConfig& config;
  bool has_one_goal = false;  ///< Then no stream can come the other way.

  void choose(const AgentView& view, const NearWalls& walls, Agent& agent) const;
};

}  // namespace jostle::detail
