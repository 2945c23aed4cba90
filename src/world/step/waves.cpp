#include "world/step/waves.hpp"

#include <bit>
#include <numeric>

namespace jostle::detail {
namespace {

/// Chunks claim bodies in runs of this many slots.
constexpr std::uint32_t kGranule = 32;

template <class Visit>
void for_each_granule(const Chunk& chunk, const Visit& visit) {
  for (std::uint32_t granule = chunk.slots.begin / kGranule; granule * kGranule < chunk.near_end; ++granule)
    visit(granule);
  for (const std::uint32_t slot : chunk.far_slots) visit(slot / kGranule);
}

}  // namespace

void note_reach(Chunk& chunk) {
  const std::uint32_t near_limit = chunk.slots.end + kChunkSize;
  std::uint32_t furthest = chunk.slots.end - 1;
  for (const Pair pair : chunk.pairs) furthest = std::max(furthest, pair.b);
  chunk.near_end = furthest + 1;
  chunk.far_slots.clear();
  if (furthest < near_limit) return;
  chunk.near_end = chunk.slots.end;
  for (const Pair pair : chunk.pairs) {
    if (pair.b < near_limit) {
      chunk.near_end = std::max(chunk.near_end, pair.b + 1);
    } else if (chunk.far_slots.empty() || chunk.far_slots.back() / kGranule != pair.b / kGranule) {
      chunk.far_slots.push_back(pair.b);
    }
  }
}

void assign_waves(StepData& step) {
  constexpr std::uint32_t kSharedWaves = 64;
  step.granule_waves.assign(block_count(step.starts.size(), kGranule), 0);
  step.wave_of_chunk.clear();
  std::uint32_t wave_count = 0;
  for (const Chunk& chunk : step.chunks()) {
    std::uint64_t taken = 0;
    for_each_granule(chunk, [&](std::uint32_t granule) { taken |= step.granule_waves[granule]; });
    auto wave = static_cast<std::uint32_t>(std::countr_one(taken));
    if (wave < kSharedWaves) {
      for_each_granule(
          chunk, [&](std::uint32_t granule) { step.granule_waves[granule] |= std::uint64_t{1} << wave; });
    } else {
      wave = wave_count;  // A wave of its own.
    }
    wave_count = std::max(wave_count, wave + 1);
    step.wave_of_chunk.push_back(wave);
  }
  step.wave_starts.assign(wave_count + 2, 0);
  for (const std::uint32_t wave : step.wave_of_chunk) ++step.wave_starts[wave + 2];
  std::partial_sum(step.wave_starts.begin(), step.wave_starts.end(), step.wave_starts.begin());
  step.wave_chunks.resize(step.chunk_count);
  for (std::uint32_t chunk = 0; chunk < step.chunk_count; ++chunk) {
    step.wave_chunks[step.wave_starts[step.wave_of_chunk[chunk] + 1]++] = chunk;
  }
  step.wave_starts.resize(wave_count + 1);
}

}  // namespace jostle::detail
