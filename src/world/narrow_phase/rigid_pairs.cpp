#include "world/narrow_phase/rigid_pairs.hpp"

#include "world/broad_phase/swept_bounds.hpp"

#include <numeric>

namespace jostle::detail {
namespace {

void name_by_handle(const SweptBodies& bodies, std::span<const Pair> slots, Pair* out) {
  for (const Pair pair : slots) {
    const std::uint32_t a = bodies[pair.a].handle;
    const std::uint32_t b = bodies[pair.b].handle;
    *out++ = {std::min(a, b), std::max(a, b)};
  }
}

}  // namespace

std::span<const Pair> RigidPairs::list(const SweptBodies& bodies, const BodyIndex& index,
                                       const CandidatePairs& pairs) {
  find_bullets_pairs(bodies, index, pairs);
  const std::span<const Pair> of_bullets = search_.paths.empty() ? std::span<const Pair>() : search_.pairs;
  starts_.assign(1, of_bullets.size());
  for (const ChunkPairs& chunk : pairs.chunks) starts_.push_back(starts_.back() + chunk.rigid_pairs.size());
  pairs_.resize_for_overwrite(starts_.back());
  name_by_handle(bodies, of_bullets, pairs_.data());
  bodies.for_each_chunk([&](const Chunk& chunk) {
    name_by_handle(bodies, pairs.chunks[chunk.index].rigid_pairs, pairs_.data() + starts_[chunk.index]);
  });
  return pairs_;
}

/// A bullet is promised every hit along its path, and its swept bounds cover only the start of that.
void RigidPairs::find_bullets_pairs(const SweptBodies& bodies, const BodyIndex& index,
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
  if (!search_.paths.empty()) index.find_near_paths(search_);
}

std::span<const Pair> RigidPairSorter::sort(std::span<const Pair> pairs, Range handles,
                                            std::uint32_t handle_count) {
  // A counting sort visits every handle, which takes longer than comparing pairs if there are this many more.
  constexpr std::size_t kHandlesPerPair = 32;
  pairs_.resize_for_overwrite(pairs.size());
  Pair* end = pairs_.data();
  for (const Pair pair : pairs) {
    *end = pair;
    end += std::size_t{handles.contains(pair.a)} & std::size_t{pair.a != pair.b};
  }
  pairs_.resize(static_cast<std::size_t>(end - pairs_.data()));
  if (pairs_.size() * kHandlesPerPair < handle_count) {
    std::ranges::sort(pairs_, {}, kPairKey);
  } else {
    sort_by(&Pair::b, handle_count);
    sort_by(&Pair::a, handle_count);
  }
  pairs_.resize(static_cast<std::size_t>(std::unique(pairs_.begin(), pairs_.end()) - pairs_.begin()));
  return pairs_;
}

void RigidPairSorter::sort_by(std::uint32_t Pair::*handle, std::uint32_t handle_count) {
  places_.assign(handle_count, 0);
  for (const Pair& pair : pairs_) ++places_[pair.*handle];
  std::exclusive_scan(places_.begin(), places_.end(), places_.begin(), std::uint32_t{0});
  sorted_.resize_for_overwrite(pairs_.size());
  for (const Pair& pair : pairs_) sorted_[places_[pair.*handle]++] = pair;
  pairs_.swap(sorted_);
}

}  // namespace jostle::detail
