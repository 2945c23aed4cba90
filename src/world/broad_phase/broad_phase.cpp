#include "world/broad_phase/broad_phase.hpp"

namespace jostle::detail {

const CandidatePairs& BroadPhase::update(const RuleTable& rules, const StepContext& context,
                                         BodyStore& bodies, BodyIndex& index, Sweeps& sweeps) {
  bounds_.compute(bodies, context);
  partitioner_.build(bounds_, bodies.moving, rules, context, index);
  sieve_.prepare(bodies, bounds_, partitioner_, index, rules, context);
  CandidatePairs* pairs = nullptr;
  try {
    pairs = &pair_finder_.find(index, sieve_, rules, context);
  } catch (const PairLimitError&) {
    index.overlay_all();  // The partitions name slots that the bodies will now not get.
    throw;
  }
  // The bodies are sorted last, so that the limit on pairs leaves them and the contact cache untouched.
  index.clear_overlay();
  sorter_.sort(partitioner_, index, bounds_.census(), context, bodies, sweeps);

  pairs->rigid_slots.clear();
  for (ChunkPairs& chunk : pairs->chunks) chunk.rigid_pairs.clear();
  sweeps.census.pair_flags = sweeps.census.flags;
  if ((sweeps.census.flags & flag::kRigid) != 0)
    set_rigid_pairs_apart(bodies.moving, context, *pairs, sweeps.census);
  pairs->count = pairs->rigid_count = 0;
  for (ChunkPairs& chunk : pairs->chunks) {
    chunk.first = std::exchange(pairs->count, pairs->count + static_cast<std::uint32_t>(chunk.pairs.size()));
    pairs->rigid_count += static_cast<std::uint32_t>(chunk.rigid_pairs.size());
  }
  return *pairs;
}

void BroadPhase::set_rigid_pairs_apart(const BodyArray& bodies, const StepContext& context,
                                       CandidatePairs& pairs, Census& census) {
  unsigned flags = 0;
  bool has_friction = false;
  is_rigid_.assign(bodies.size(), 0);
  for (std::uint32_t slot = 0; slot < bodies.size(); ++slot) {
    const BodyTraits& body = bodies.traits[slot];
    if (body.is(flag::kRigid)) {
      is_rigid_[slot] = 1;
      pairs.rigid_slots.push_back(slot);
    } else {
      flags |= body.flags;
      has_friction |= body.friction_root > 0;
    }
  }
  census.pair_flags = flags;
  census.has_friction = has_friction;
  for_each_chunk(context, bodies.size(), [&](const Chunk& chunk) {
    ChunkPairs& own = pairs.chunks[chunk.index];
    const std::uint8_t* is_rigid = is_rigid_.data();
    Pair* kept = own.pairs.data();
    for (const Pair pair : own.pairs) {
      if ((is_rigid[pair.a] | is_rigid[pair.b]) != 0) {
        own.rigid_pairs.push_back(pair);
      } else {
        *kept++ = pair;
      }
    }
    own.pairs.resize(static_cast<std::size_t>(kept - own.pairs.data()));
  });
}

}  // namespace jostle::detail
