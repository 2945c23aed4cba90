#pragma once

#include "steering/crowd/neighbor_grid.hpp"

namespace jostle::detail {

/// The agents of one route, or of one goal.
struct Tally {
  std::uint32_t count = 0;
  double area = 0;  ///< The sum of their squared radii.
  double top_speed = 0;
  Vec2 origin;  ///< The sums measure from here.
  Vec2 sum;
  double sum_of_squares = 0;
  Aabb bounds;

  void add(Vec2 position, double radius, double speed);
  void add(const Tally& other);
  [[nodiscard]] Vec2 middle() const { return origin + sum / count; }
};

/// How the agents of one goal stand, as a whole.
struct Formation {
  Vec2 middle;
  double radius = 0;  ///< Of the disc that they need in order to gather.
  double shrink = 1;  ///< What they would have to shrink by to fit that, as they stand now.
};

/// An agent's turn to choose a velocity.
struct Turn {
  Agent draft;  ///< The turn changes this copy, which is kept once no turn can fail.
  std::uint32_t slot = 0;
  std::uint8_t steps = 1;  ///< Until its next.
  bool is_asleep = false;
  bool plans = false;  ///< Whether it looks at its route too.

  [[nodiscard]] const BodyArray& array_in(const BodyStore& bodies) const {
    return is_asleep ? bodies.asleep : bodies.moving;
  }
};

/// Goes through the world's moving bodies at the start of a `steer`.
class AgentCensus {
 public:
  void take(const BodyStore& bodies, const Torus& torus, const Orders& orders, double dt);

  [[nodiscard]] const NeighborGrid& grid() const { return grid_; }
  [[nodiscard]] std::span<Turn> turns() { return turns_; }
  /// For the bodies that are awake and then those that sleep, whether each has an agent.
  [[nodiscard]] std::span<const std::uint8_t> has_agent() const { return has_agent_; }
  [[nodiscard]] std::size_t agent_count() const { return agent_count_; }
  [[nodiscard]] bool has_one_goal() const { return has_one_goal_; }
  /// By route.
  [[nodiscard]] std::span<const Tally> tallies() const { return tallies_; }
  [[nodiscard]] const Formation& formation_of(const Route& route) const { return formations_[route.group]; }
  /// Whether any agent has the goal of a route.
  [[nodiscard]] bool has_members(const Route& route) const { return by_group_[route.group].count > 0; }
  void add_member(const Route& route) { ++by_group_[route.group].count; }
  [[nodiscard]] double typical_radius() const { return typical_radius_; }

 private:
  void measure(const BodyStore& bodies);
  void show(const Orders& orders, const Agent* agent, const BodyTraits& body, const Motion& motion);
  void give_turn(const Orders& orders, const Agent& agent, const BodyTraits& body, std::uint32_t slot,
                 double dt);
  void find_formations(const Orders& orders);
  /// Calls `visit(position)` for a body, and for its images that agents may see across a seam.
  template <class Visit>
  void for_each_image(Vec2 position, const Visit& visit) const;

  NeighborGrid grid_;
  Torus torus_;
  Aabb inside_seams_;
  Aabb bounds_;
  double typical_radius_ = 1;
  Buffer<Turn> turns_;
  Buffer<std::uint8_t> has_agent_;
  std::size_t agent_count_ = 0;
  std::size_t newcomers_ = 0;
  bool has_one_goal_ = true;
  std::vector<Tally> tallies_;
  std::vector<Tally> by_group_;
  std::vector<Formation> formations_;
};

/// An agent's own record, or null if the body has none.
[[nodiscard]] inline const Agent* agent_of(const BodyStore& bodies, const Orders& orders,
                                           const BodyTraits& body) {
  return body.handle < orders.agents.size() && orders.agents[body.handle].generation != 0
             ? orders.find(bodies.id(body.handle))
             : nullptr;
}

/// Calls `visit(traits, motion, slot)` for each moving body, awake or asleep. It starts loading their agents
/// ahead.
template <class Store, class Visit>
void for_each_moving_body(Store& bodies, const Orders& orders, const Visit& visit) {
  constexpr std::uint32_t kBodiesAhead = 16;
  for (auto* array : {&bodies.moving, &bodies.asleep}) {
    for (std::uint32_t slot = 0; slot < array->size(); ++slot) {
      const std::uint32_t coming = array->traits[std::min(slot + kBodiesAhead, array->size() - 1)].handle;
      prefetch_all(orders.agents.data(), coming);
      bodies.prefetch_location(coming);
      if (!array->traits[slot].is(flag::kRemoved)) visit(array->traits[slot], array->motions[slot], slot);
    }
  }
}

}  // namespace jostle::detail
