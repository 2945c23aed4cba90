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

}  // namespace jostle::detail
