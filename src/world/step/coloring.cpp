#include "world/step/coloring.hpp"

#include "world/step/kinematics.hpp"

#include <bit>
#include <numeric>

namespace jostle::detail {
namespace {

constexpr std::uint32_t kColors = kWideColors + 1;
using ColorCounts = std::array<std::uint32_t, kColors>;

/// Chunks claim bodies in runs of this many slots.
constexpr std::uint32_t kGranule = 32;

/// Whether every pair in this step is solid, which spares asking for each.
bool all_pairs_solid(const WorldState& world) {
  if ((world.step.census.flags & (flag::kIgnores | flag::kUnpushed)) != 0) return false;
  for (const Crowd& crowd : world.index.crowds()) {
    for (LayerMask rest = layers_of(crowd.groups); rest != 0; rest &= rest - 1) {
      if ((layers_of(crowd.partners) & ~world.rules.solid(std::countr_zero(rest))) != 0) return false;
    }
  }
  return true;
}

/// Gives each pair the lowest colour that neither body has yet. `lanes` gets its place among the pairs of
/// that colour, times `kColors`, plus the colour.
ColorCounts choose_colors(const WorldState& world, const Chunk& chunk, Worker& worker, std::uint32_t* lanes) {
  // Bodies far apart share a mask. That can only cost a colour, and keeps the table in the first cache.
  constexpr std::uint32_t kMasks = 2 * kChunkSize;
  worker.numbers.assign(std::min<std::size_t>(kMasks, world.step.starts.size()), 0);

  std::uint32_t* used = worker.numbers.data();

  const Traits* traits = world.bodies.moving.traits.data();
  const bool all_solid = all_pairs_solid(world);
  ColorCounts counts{};
  for (const auto [a, b] : chunk.pairs) {
    if (!all_solid && !push_each_other(world, traits[a], traits[b])) {
      *lanes++ = kNothing;
      continue;
    }
    const auto color =
        static_cast<unsigned>(std::countr_zero(~(used[a % kMasks] | used[b % kMasks]) | 1U << kWideColors));
    used[a % kMasks] |= 1U << color;
    used[b % kMasks] |= 1U << color;
    *lanes++ = counts[color]++ * kColors + color;
  }
  return counts;
}

void pad_batch(SolverData& solver, std::uint32_t batch, std::uint32_t spare) {
  solver.contacts[batch] = {};
  solver.contacts[batch].a.fill(spare);
  solver.contacts[batch].b.fill(spare);
  if (!solver.frictions.empty()) solver.frictions[batch] = {};
}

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

template <class Visit>
void for_each_granule(const Chunk& chunk, const Visit& visit) {
  for (std::uint32_t granule = chunk.slots.begin / kGranule; granule * kGranule < chunk.near_end; ++granule)
    visit(granule);
  for (const std::uint32_t slot : chunk.far_slots) visit(slot / kGranule);
}

}  // namespace

void assign_lanes(WorldState& world, Chunk& chunk, Worker& worker) {
  StepData& step = world.step;
  const std::span lanes(step.lanes.data() + chunk.first_entry, chunk.pairs.size());
  const ColorCounts counts = choose_colors(world, chunk, worker, lanes.data());
  ColorCounts first_lanes{};
  std::uint32_t batch = chunk.batches.first;
  for (std::uint32_t color = 0; color <= kWideColors; ++color) {
    chunk.batches.wide_count = batch - chunk.batches.first;
    first_lanes[color] = batch * kBatchSize;
    batch += static_cast<std::uint32_t>(block_count(counts[color], kBatchSize));
    if (counts[color] % kBatchSize != 0)
      pad_batch(step.solver, batch - 1, spare_slot(step, chunk.slots.begin / kChunkSize));
  }
  chunk.batches.single_count = counts[kWideColors];
  for (std::uint32_t& lane : lanes)
    lane = lane == kNothing ? kNothing : first_lanes[lane % kColors] + lane / kColors;
  note_reach(chunk);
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
