#pragma once

#include <jostle/outbreak/results.hpp>
#include <jostle/outbreak/settings.hpp>
#include <jostle/world/world.hpp>

#include <cstdint>
#include <vector>

namespace jostle::outbreak {

inline constexpr int kHumanLayer = 0;
inline constexpr int kZombieLayer = 1;

/// The agents that still walk, as parallel arrays for the world's bulk calls.
struct Walkers {
  std::vector<std::uint32_t> agents;  ///< Places in `Model::agents`, which are also the bodies' tags.
  std::vector<BodyId> bodies;
  std::vector<Vec2> desired_velocities;
};

/// The state that the phases of a step share.
struct Model {
  Settings settings;
  TileGridDef city;
  World world;
  std::vector<Agent> agents;  ///< While an agent walks, its position is in the world and not here.
  Walkers walkers;
  Counts counts;
  std::uint64_t step = 0;
};

}  // namespace jostle::outbreak
