#include "world/narrow_phase/narrow_phase.hpp"

namespace jostle::detail {

Manifolds& NarrowPhase::collide(const SweptBodies& bodies, const BodyIndex& index,
                                const CandidatePairs& pairs, const ContactCache& cache,
                                Clearances& clearances) {
  JOSTLE_ASSERT(pairs.chunks.size() == bodies.chunk_count());
  make_room(pairs, bodies.census().has_friction);
  manifolds_.idle_share = bodies.census().bouncing_groups != 0 ? kIdleShare : 0;
  colliders_.resize(bodies.context().worker_count);
  bodies.for_each_chunk([&](const Chunk& chunk) {
    Colliders& own = colliders_[chunk.worker];
    own.walls.collide(bodies, cache, chunk.slots, clearances, manifolds_.chunks[chunk.index]);
    own.pairs.collide(bodies, index, cache, pairs.chunks[chunk.index], chunk, manifolds_);
  });
  return manifolds_;
}

void NarrowPhase::make_room(const CandidatePairs& pairs, bool with_friction) {
  manifolds_.chunks.resize(pairs.chunks.size());
  std::uint32_t batches = 0;
  for (std::size_t chunk = 0; chunk < pairs.chunks.size(); ++chunk) {
    manifolds_.chunks[chunk].batches = {.first = batches};
    batches += most_batches(pairs.chunks[chunk].pairs.size());
  }
  manifolds_.batches.resize_for_overwrite(batches);
  manifolds_.frictions.resize_for_overwrite(with_friction ? batches : 0);
  manifolds_.places.resize_for_overwrite(pairs.count);
  manifolds_.old_events.resize_for_overwrite(pairs.any_reports ? pairs.count : 0);
}

}  // namespace jostle::detail
