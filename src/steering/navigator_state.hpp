#pragma once

#include "steering/atlas.hpp"
#include "steering/crowd/avoidance.hpp"
#include "world/world_state.hpp"

namespace jostle::detail {

/// The block that holds an agent, and the kind of its map. The block is null outside the domain.
struct NearBlock {
  const Block* block = nullptr;
  const MapKind* kind = nullptr;
};

/// Everything behind a `Navigator`.
struct NavigatorState {
  // NOLINTNEXTLINE(readability-make-member-function-const): a const navigator must not change its world.
  [[nodiscard]] WorldState& world() { return owner->state(); }
  [[nodiscard]] const WorldState& world() const { return std::as_const(*owner).state(); }

  World* owner = nullptr;
  Orders orders;
  Atlas atlas;
  // Scratch memory.
  AgentCensus census;
  std::vector<Door> doors;
  Buffer<Turn*> parallel_plans;
  Buffer<NearBlock> near_blocks;  ///< By turn.
};

/// Brings the atlas up to date with the world.
void follow_world(NavigatorState& state);
void steer_agents(NavigatorState& state, double dt);

/// Runs `work`, which uses the atlas. If it throws, the atlas starts afresh.
template <class Work>
auto with_atlas(NavigatorState& state, const Work& work) {
  try {
    follow_world(state);
    return work();
  } catch (...) {
    state.atlas.forget();
    throw;
  }
}

}  // namespace jostle::detail
