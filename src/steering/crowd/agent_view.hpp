#pragma once

#include "steering/crowd/census.hpp"
#include "steering/map/nav_map.hpp"

namespace jostle::detail {

/// An agent's body, and what it needs to know of the world, while it has its turn.
struct AgentView {
  std::uint32_t handle = 0;
  Vec2 position;
  Vec2 velocity;
  double radius = 0;
  LayerBits solid = 0;  ///< The layers that it cannot pass through.
  double dt = 0;
  double interval = 0;      ///< Until its next turn.
  double acceleration = 0;  ///< The most that it has.
  bool looks_far = false;   ///< It does in every few turns.
  const Route* route = nullptr;
  const Formation* formation = nullptr;  ///< Like the route, it is null for an agent that has no goal.
};

/// Whether another is bound for the same place as an agent. Those for whom no way leads to their goal are
/// bound for a place to wait, so they count as a crowd of their own.
[[nodiscard]] inline bool is_fellow(const AgentView& view, const Agent& agent, const Bystander& other) {
  return view.route != nullptr && other.group == view.route->group &&
         other.is_stranded == agent.is(agent_flag::kUnreachable);
}

/// Whether the range of an agent's goal is deep enough for those at its rim to move further in.
[[nodiscard]] inline bool has_deep_range(const AgentView& view) {
  return view.route->goal->within >= view.radius;
}

/// An agent's place in its formation, once that has gathered at a point.
[[nodiscard]] inline Vec2 place_in(const Formation& formation, Vec2 position, double radius) {
  const Vec2 now = position - formation.middle;
  const Vec2 offset{dot(formation.reshape[0], now), dot(formation.reshape[1], now)};
  const double most = std::max(0.0, formation.radius - 0.75 * radius);
  return length_squared(offset) > most * most ? normalized(offset) * most : offset;
}

}  // namespace jostle::detail
