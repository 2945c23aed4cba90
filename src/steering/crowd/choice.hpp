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
  /// The last part of that. `heading` and `distance` lead to the agent's aim.
  void avoid(const Situation& situation, const NearWalls& walls, Vec2 heading, double distance,
             Agent& agent) const;
};

}  // namespace jostle::detail
