#include "world/step/phases.hpp"

namespace jostle::detail {

void cut_chunks(WorldState& world, std::size_t slot_count) {
  StepData& step = world.step;
  step.chunk_count = block_count(slot_count, kChunkSize);
  if (step.all_chunks.size() < step.chunk_count) step.all_chunks.resize(step.chunk_count);
  for (std::size_t i = 0; i < step.chunk_count; ++i)
    step.all_chunks[i].slots = block_range(i, slot_count, kChunkSize);
  const auto threads = static_cast<std::size_t>(std::max(1, world.executor->concurrency()));
  while (step.workers.size() < threads) step.workers.push_back({WallSet(world.terrain, world.bodies)});
}

void index_strays(WorldState& world) {
  const std::span crowds = world.index.crowds();
  for (Crowd& crowd : crowds) {
    crowd.stray_discs.resize(0);
    crowd.slack = 0;
  }
  std::size_t at = 0;
  for (const Chunk& chunk : world.step.chunks()) {
    for (std::size_t i = 0; i < chunk.strays.slots.size(); ++i) {
      while (chunk.strays.slots[i] >= crowds[at].slots.end) ++at;
      crowds[at].stray_discs.centers.push_back(chunk.strays.centers[i]);
      crowds[at].stray_discs.radii.push_back(chunk.strays.radii[i]);
      crowds[at].stray_discs.slots.push_back(chunk.strays.slots[i]);
    }
    for (std::size_t i = 0; i < crowds.size(); ++i)
      crowds[i].slack = std::max(crowds[i].slack, chunk.slacks[i]);
  }
  for (Crowd& crowd : crowds) crowd.strays->build(crowd.stray_discs.circles(), {0, true}, *world.executor);
}

}  // namespace jostle::detail
