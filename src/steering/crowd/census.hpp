#pragma once

#include "steering/crowd/heading_map.hpp"
#include "steering/crowd/neighbor_grid.hpp"
#include "steering/crowd/rota.hpp"

namespace jostle::detail {

/// The agents of one route, or of one goal.
struct Tally {
  std::uint32_t count = 0;
  double area = 0;  ///< The sum of their squared radii.
  double top_speed = 0;
  Vec2 origin;  ///< The sums measure from here.
  Vec2 sum;
  Vec2 sum_of_squares;
  double sum_of_products = 0;
  Aabb bounds;

  void add(Vec2 position, double radius, double speed);
  void add(const Tally& other);
  [[nodiscard]] Vec2 middle() const { return origin + sum / count; }
};

/// How the agents of one goal stand, as a whole.
struct Formation {
  Vec2 middle;
  double radius = 0;  ///< Of the disc that they need in order to gather.
  std::array<Vec2, 2>
      reshape{};  ///< The rows of the matrix that would make them fill that evenly, as they stand now.
};

/// An agent looks at most this many radii from itself, or as far as it goes in its headway.
inline constexpr double kSightInRadii = 16;

[[nodiscard]] inline double acceleration_of(const NavigatorConfig& config, double speed, double radius) {
  return config.max_acceleration ? *config.max_acceleration : speed * speed / radius;
}

/// The radius by which a body is led. One without a size is led as a very small one.
[[nodiscard]] inline double leading_radius(const BodyTraits& body) {
  return std::max(body.radius, kLeastLedRadius);
}

/// What a step does to a body's velocity.
struct Drive {
  float desired_x = 0;
  float desired_y = 0;
  float most_change = -1;  ///< It is negative for a body that has no agent.
};

/// An agent's turn to choose a velocity.
struct Turn {
  Agent draft;  ///< The turn changes this copy, which is kept once no turn can fail.
  std::uint32_t slot = 0;
  std::uint8_t steps = 1;  ///< Until its next.
  bool is_asleep = false;
  bool plans = false;  ///< Whether it looks at its route too.
  bool looks_far = false;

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
  [[nodiscard]] const HeadingMap& headings() const { return headings_; }
  /// For the bodies that are awake, and then for those that sleep.
  [[nodiscard]] std::span<Drive> drives() { return drives_; }
  [[nodiscard]] double dt() const { return dt_; }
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
  void count_agents(const BodyStore& bodies, const Orders& orders);
  void give_turn(const Orders& orders, const Agent& agent, const BodyTraits& body, Vec2 position,
                 std::uint32_t slot);
  void fill_grid(const BodyStore& bodies, const Orders& orders);
  void show(const Orders& orders, const Agent* agent, const BodyTraits& body, const Motion& motion);
  void find_formations(const Orders& orders);
  /// Calls `visit(position)` for a body and its images across the seams, as far as agents may see them.
  template <class Visit>
  void for_each_image(Vec2 position, double radius, const Visit& visit) const;

  NeighborGrid grid_;
  HeadingMap headings_;
  Rota rota_;
  double dt_ = 0;
  Torus torus_;
  Aabb inside_seams_;
  Aabb bounds_;
  double typical_radius_ = 1;
  Buffer<Turn> turns_;
  Buffer<Drive> drives_;
  Buffer<std::uint32_t> shown_;  // The bodies in the grid, numbered as the drives are.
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
  constexpr std::uint32_t kBodiesAhead = 32;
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
