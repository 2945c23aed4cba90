#pragma once

#include <jostle/core/executor.hpp>
#include <jostle/outbreak/simulation.hpp>
#include <jostle/steering/navigator.hpp>

#include "outbreak/perception.hpp"
#include "outbreak/streets.hpp"
#include "outbreak/walls.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace jostle::outbreak {

/// The agents that still walk, in order, as parallel arrays for the world's bulk calls.
struct Walkers {
  std::vector<std::uint32_t> agents;  ///< Places in `Model::agents`, which are also the bodies' tags.
  std::vector<BodyId> bodies;
  std::vector<std::uint8_t> layers;
  std::vector<Vec2> positions;
  std::vector<Vec2> desired_velocities;  ///< They do not count for the zombies that the navigator leads.

  /// The first walker who is `agent` or a later one.
  [[nodiscard]] std::size_t find(std::uint64_t agent) const {
    return static_cast<std::size_t>(std::lower_bound(agents.begin(), agents.end(), agent) - agents.begin());
  }
  /// Makes room, so that this many calls of `add` cannot fail.
  void reserve_more(std::size_t count);
  void add(std::uint32_t agent, BodyId body, int layer, Vec2 position);
  /// Takes out those whose body is a default id.
  void drop_the_bodiless();
};

namespace detail {

/// The state that the phases of a step share.
struct Model {
  /// The city, with nobody in it yet. Throws `Error` for a bad setting or city.
  Model(const Scenario& given_scenario, LoadedMap map, const Execution& execution);

  [[nodiscard]] double time_at(std::uint64_t at_step) const {
    return static_cast<double>(at_step) * scenario.time_step;
  }
  [[nodiscard]] Walls walls() const { return town ? Walls(world) : Walls(city); }
  /// Gives each agent a body, and counts it. If it throws, nobody has been added.
  void add(std::span<const Agent> newcomers);

  Scenario scenario;  ///< Its drops are in time order.
  std::optional<formats::Town> town;
  TileGridDef city;  ///< For a town, it gives only the bounds.
  std::shared_ptr<Executor> executor;
  World world;
  Streets streets;

  std::uint64_t step = 0;
  std::vector<Agent> agents;  ///< While an agent walks, its position is in `walkers` and not here.
  Walkers walkers;
  Counts counts;
  std::vector<Counts> history;
  std::vector<Infection> infections;  ///< The last `counts.bitten` of them are yet to turn.
  std::size_t drops_done = 0;
  std::vector<std::size_t> admitted;          ///< How many have left by each exit.
  std::vector<TrajectoryPoint> trajectories;  ///< A step is sampled as the run leaves it, after any drop.

  Goal living;  ///< Where the living were when the zombies last learnt it. It may be empty.
  Navigator navigator;
  Perception perception;     ///< Made anew in each step, in memory that is kept.
  bool is_mid_step = false;  ///< It stays true if the step fails, and then nothing else here can be trusted.
};

}  // namespace detail

using detail::Model;

/// Returns `model`, or throws `Error` if one of its steps has failed halfway.
Model& usable(Model& model);

/// Makes room for `count` more items. `std::vector::reserve` alone would reallocate at each small increase.
template <class Item>
void make_room(std::vector<Item>& items, std::size_t count) {
  if (items.size() + count > items.capacity()) items.reserve(items.size() + std::max(count, items.size()));
}

[[nodiscard]] inline bool has_body(const Agent& agent) {
  return agent.state == State::kHuman || agent.state == State::kZombie;
}

/// Whether anyone can be immune in a run of this scenario.
[[nodiscard]] inline bool may_have_immunity(const Scenario& scenario) {
  return scenario.immune_share > 0 || scenario.recovery_rate > 0 || !scenario.starts.empty();
}

[[nodiscard]] inline int layer_of(const Agent& agent) {
  if (agent.state == State::kZombie) return kZombieLayer;
  return agent.bitten || agent.immune ? kBittenLayer : kHumanLayer;
}

}  // namespace jostle::outbreak
