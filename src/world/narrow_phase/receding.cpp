#include "world/narrow_phase/receding.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

bool may_reach_shifted(const ChunkPairs& chunk, std::span<const std::uint8_t> is_shifted) {
  if (chunk.pairs.empty()) return false;
  const std::size_t end = std::min<std::size_t>(chunk.near_slots.end, is_shifted.size());
  const std::span near = is_shifted.subspan(chunk.near_slots.begin, end - chunk.near_slots.begin);
  return !chunk.far_slots.empty() || std::ranges::find(near, 1) != near.end();
}

}  // namespace

void RecedingFinder::find(const SweptBodies& bodies, const CandidatePairs& pairs,
                          const VectorsByHandle& shifts, Manifolds& manifolds) {
  for (ChunkManifolds& chunk : manifolds.chunks) chunk.receding.clear();
  if (shifts.empty() || pairs.count == 0) return;
  is_shifted_.assign(bodies.size(), 0);
  for (const auto& [handle, shift] : shifts) {
    if (bodies.store().is_awake(handle)) is_shifted_[bodies.store().slot(handle)] = 1;
  }
  const auto shift_of = [&](std::uint32_t slot) {
    return is_shifted_[slot] != 0 ? shifts.at(bodies[slot].handle) : Vec2{};
  };
  bodies.for_each_chunk([&](const Chunk& chunk) {
    const ChunkPairs& own = pairs.chunks[chunk.index];
    if (!may_reach_shifted(own, is_shifted_)) return;
    for (std::size_t i = 0; i < own.pairs.size(); ++i) {
      if ((is_shifted_[own.pairs[i].a] | is_shifted_[own.pairs[i].b]) == 0) continue;
      const std::uint32_t place = manifolds.places[own.first + i];
      if (place == kNothing) continue;
      const ManifoldBatch& batch = manifolds.batches[place / kBatchSize];
      const Vec2 normal{batch.normal_x[place % kBatchSize], batch.normal_y[place % kBatchSize]};
      const double speed = dot(shift_of(own.pairs[i].b) - shift_of(own.pairs[i].a), normal) / bodies.dt();
      if (speed > 0) manifolds.chunks[chunk.index].receding.push_back({place, static_cast<float>(speed)});
    }
  });
}

}  // namespace jostle::detail
