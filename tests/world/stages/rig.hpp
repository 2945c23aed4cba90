#pragma once

#include "world/broad_phase/broad_phase.hpp"
#include "world/broad_phase/placement.hpp"
#include "world/fixtures.hpp"
#include "world/narrow_phase/narrow_phase.hpp"

namespace jostle::detail {

/// The inputs of the stages, with no `World` around them.
struct Rig {
  explicit Rig(const WorldConfig& config = {})
      : terrain(store, config, torus),
        index(store, config.index, torus),
        context{.dt = kDt, .gravity = config.gravity, .up = config.up, .executor = executor.get()} {}

  /// Returns the handle.
  std::uint32_t add(const BodyDef& def) {
    const std::uint32_t handle = store.add(def);
    Placement{store, followers, terrain, index, torus}.place(handle);
    return handle;
  }

  [[nodiscard]] CollisionFilter filter() const { return {rules, store, followers}; }
  const CandidatePairs& find_pairs() { return broad_phase.update(rules, context, store, index, sweeps); }

  // These need `find_pairs` to have run.

  [[nodiscard]] SweptBodies bodies() { return {store, sweeps, filter(), context}; }
  [[nodiscard]] Clearances clearances() { return {store, terrain, rules}; }
  Manifolds& collide(const CandidatePairs& pairs) {
    Clearances known = clearances();
    return narrow_phase.collide(bodies(), index, pairs, cache, known);
  }

  std::shared_ptr<Executor> executor = make_executor(1);
  Torus torus;
  RuleTable rules;
  BodyStore store;
  Followers followers;
  Terrain terrain;
  BodyIndex index;
  StepContext context;
  Sweeps sweeps;
  ContactCache cache;
  BroadPhase broad_phase;
  NarrowPhase narrow_phase;
};

/// The pairs of all chunks, in the order by which they are indexed.
inline std::vector<Pair> all_pairs(const CandidatePairs& pairs) {
  std::vector<Pair> all;
  for (const ChunkPairs& chunk : pairs.chunks) all.insert(all.end(), chunk.pairs.begin(), chunk.pairs.end());
  return all;
}

}  // namespace jostle::detail
