#pragma once

#include "world/step/contact_kernels.hpp"
#include "world/world_state.hpp"

namespace jostle::detail {

/// The most batches that this many pairs can take up.
[[nodiscard]] inline std::uint32_t most_batches(std::size_t pairs) {
  return static_cast<std::uint32_t>(std::min<std::size_t>(pairs, pairs / kBatchSize + kColors));
}

/// The solver's spare body for a chunk's padding. Each has a cache line of its own.
[[nodiscard]] inline std::uint32_t spare_slot(const StepData& step, std::size_t chunk) {
  return static_cast<std::uint32_t>(step.starts.size() + 4 * (chunk + 1));
}

/// Packs the chunk's solid pairs into batches that hold no body twice, with their pushes from the last step.
void pack_pair_contacts(WorldState& world, Chunk& chunk, Worker& worker, float history_scale);

}  // namespace jostle::detail
