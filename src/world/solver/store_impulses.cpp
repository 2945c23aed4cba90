#include "world/solver/store_impulses.hpp"

namespace jostle::detail {
namespace {

/// A dying impulse would pass through the denormal floats, at which some processors are very slow. Adding and
/// subtracting a tiny number rounds it to 0 first, without a branch.
float flushed(float value) {
  constexpr float kTiny = 1e-25F;
  return (value + kTiny) - kTiny;
}

void store_tangent_impulses(const ChunkPairs& pairs, const Manifolds& manifolds, ContactCache& cache) {
  for (std::size_t pair = pairs.first; pair < pairs.first + pairs.pairs.size(); ++pair) {
    const std::uint32_t place = manifolds.places[pair];
    cache.tangent_impulses[pair] =
        place == kNothing
            ? 0
            : flushed(manifolds.frictions[place / kBatchSize].tangent_impulse[place % kBatchSize]);
  }
}

}  // namespace

float store_pair_impulses(const ChunkPairs& pairs, Range slots, const Manifolds& manifolds,
                          ContactCache& cache) {
  const std::uint32_t* places = manifolds.places.data();
  const ManifoldBatch* batches = manifolds.batches.data();
  std::uint32_t* others = cache.others.data();
  float* impulses = cache.normal_impulses.data();
  std::uint32_t* ends = cache.starts.data() + 1;
  std::fill(ends + slots.begin, ends + slots.end, pairs.first);
  float largest = 0;
  std::uint32_t pair = pairs.first;
  for (const auto [a, b] : pairs.pairs) {
    const std::uint32_t place = places[pair];
    const float impulse =
        place == kNothing ? 0 : flushed(batches[place / kBatchSize].normal_impulse[place % kBatchSize]);
    JOSTLE_ASSERT(impulse >= 0);
    others[pair] = b;
    impulses[pair] = impulse;
    largest = std::max(largest, impulse);
    ends[a] = ++pair;
  }
  // A body with no pairs ends where the one before it does.
  std::uint32_t latest = 0;
  for (std::uint32_t& end : std::span(ends + slots.begin, slots.size())) end = latest = std::max(latest, end);
  if (!manifolds.frictions.empty()) store_tangent_impulses(pairs, manifolds, cache);
  return largest;
}

void store_wall_impulses(const ChunkManifolds& manifolds, ContactCache& cache) {
  for (std::size_t i = 0; i < manifolds.wall_manifolds.size(); ++i) {
    const WallManifold& wall = manifolds.wall_manifolds[i];
    if (flushed(wall.normal_impulse) == 0) continue;
    JOSTLE_ASSERT(cache.walls.empty() || cache.walls.back().slot <= wall.slot);
    cache.walls.push_back({wall.slot, manifolds.walls[i].obstacle.owner->handle, wall.normal_x, wall.normal_y,
                           wall.normal_impulse, flushed(wall.tangent_impulse)});
  }
}

}  // namespace jostle::detail
