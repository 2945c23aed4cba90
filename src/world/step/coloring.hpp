#pragma once

#include "world/world_state.hpp"

namespace jostle::detail {

/// Colours that share no body. Pairs that find none free are solved one by one.
inline constexpr std::uint32_t kWideColors = 31;

/// The most batches that this many pairs can take up.
[[nodiscard]] inline std::uint32_t most_batches(std::size_t pairs) {
  return static_cast<std::uint32_t>(std::min<std::size_t>(pairs, pairs / kBatchSize + kWideColors + 1));
}

/// Gives each of the chunk's solid pairs a lane, so that no batch holds a body twice, and pads the batches.
void assign_lanes(WorldState& world, Chunk& chunk, Worker& worker);

/// Sorts the chunks into waves, so that no wave holds a body twice.
void assign_waves(StepData& step);

/// The solver's spare body for a chunk's padding. Each has a cache line of its own.
[[nodiscard]] inline std::uint32_t spare_slot(const StepData& step, std::size_t chunk) {
  return static_cast<std::uint32_t>(step.starts.size() + 4 * (chunk + 1));
}

}  // namespace jostle::detail
