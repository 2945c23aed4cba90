#include "world/narrow_phase/rigid_pairs.hpp"

#include "world/broad_phase/swept_bounds.hpp"

#include <numeric>

namespace jostle::detail {

std::span<const Pair> RigidPairs::list(const SweptBodies& bodies, const BodyIndex& index,
                                       const CandidatePairs& pairs) {
  const BodyStore& store = bodies.store();
  pairs_.clear();
  for (const ChunkPairs& chunk : pairs.chunks) add(bodies, chunk.rigid_pairs);
  add_bullets_paths(bodies, index, pairs);
  sort(store.handle_count());
  pairs_.resize(static_cast<std::size_t>(std::unique(pairs_.begin(), pairs_.end()) - pairs_.begin()));
  return pairs_;
}

void RigidPairs::add(const SweptBodies& bodies, std::span<const Pair> slots) {
  for (const Pair pair : slots) {
    const std::uint32_t a = bodies[pair.a].handle;
    const std::uint32_t b = bodies[pair.b].handle;
    if (a != b) pairs_.emplace_back(std::min(a, b), std::max(a, b));
  }
}

/// A bullet is promised every hit along its path, and its swept bounds cover only the start of that.
void RigidPairs::add_bullets_paths(const SweptBodies& bodies, const BodyIndex& index,
                                   const CandidatePairs& pairs) {
  index.begin(search_);
  for (const std::uint32_t slot : pairs.rigid_slots) {
    const BodyTraits& body = bodies[slot];
    if (!body.is(flag::kBullet)) continue;
    const Leg leg = bodies.last_leg(slot);
    const double radius = body.radius + swing_of_origin(bodies.store().rigid_state(body), bodies.dt());
    index.add_path({{leg.start, bodies.rest_of(leg), radius, slot}, bodies.layers().solid(body.layer)},
                   search_);
  }
  if (search_.paths.empty()) return;
  index.find_near_paths(search_);
  add(bodies, search_.pairs);
}

void RigidPairs::sort(std::uint32_t handle_count) {
  // A counting sort visits every handle, which takes longer than comparing pairs if there are this many more.
  constexpr std::size_t kHandlesPerPair = 32;
  if (pairs_.size() * kHandlesPerPair < handle_count) {
    std::ranges::sort(pairs_, {}, kPairKey);
    return;
  }
  sort_by(&Pair::b, handle_count);
  sort_by(&Pair::a, handle_count);
}

void RigidPairs::sort_by(std::uint32_t Pair::*handle, std::uint32_t handle_count) {
  places_.assign(handle_count, 0);
  for (const Pair& pair : pairs_) ++places_[pair.*handle];
  std::exclusive_scan(places_.begin(), places_.end(), places_.begin(), std::uint32_t{0});
  sorted_.resize_for_overwrite(pairs_.size());
  for (const Pair& pair : pairs_) sorted_[places_[pair.*handle]++] = pair;
  pairs_.swap(sorted_);
}

}  // namespace jostle::detail
