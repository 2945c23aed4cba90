#pragma once

#include "world/world_state.hpp"

// A chunk's pairs reach into other chunks. Those of one *wave* share no body, so they can be solved at once.

namespace jostle::detail {

/// Notes which slots a chunk's pairs touch.
void note_reach(Chunk& chunk);

void assign_waves(StepData& step);

/// Calls `task(chunk, worker)` for every chunk, wave after wave.
template <class Task>
void for_each_chunk_in_waves(WorldState& world, const Task& task) {
  StepData& step = world.step;
  for (std::size_t wave = 0; wave + 1 < step.wave_starts.size(); ++wave) {
    const std::uint32_t* chunks = &step.wave_chunks[step.wave_starts[wave]];
    parallel_for_workers(
        *world.executor, step.wave_starts[wave + 1] - step.wave_starts[wave],
        [&](std::size_t i, std::size_t worker) { task(step.all_chunks[chunks[i]], step.workers[worker]); });
  }
}

}  // namespace jostle::detail
