#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "world/bodies/swept_bodies.hpp"
#include "world/narrow_phase/contact_cache.hpp"
#include "world/narrow_phase/manifolds.hpp"

#include <array>
#include <cstdint>
#include <span>

// The SIMD kernels that turn candidate pairs into manifolds.

namespace jostle::detail {

/// The pairs of one graph colour share no body. A body's colours are the bits of one word, so there are this
/// many, and one more for the overflow of pairs that find none free.
inline constexpr std::uint32_t kWideColors = 31;
inline constexpr std::uint32_t kColors = kWideColors + 1;
using ColorCounts = std::array<std::uint32_t, kColors>;

/// Bodies this many slots apart share their word of used colours. That can only cost a colour, and it keeps
/// the table in the first-level cache.
inline constexpr std::uint32_t kColorMasks = 4096;

struct ColoringJob {
  std::span<const Pair> pairs;
  const std::uint32_t* old_slots = nullptr;
  std::uint32_t* used_colors = nullptr;  ///< `kColorMasks` zeros, or one for each slot.
  /// Gets each pair's number among the pairs of its colour, times `kColors`, plus the colour.
  std::uint32_t* colors = nullptr;
  bool skips_marked = false;        ///< Whether `colors` comes with `kNothing` for pairs that get no colour.
  std::uint32_t* cached = nullptr;  ///< Gets each pair's index in the cache, or `kNothing`.
};

/// Colours the pairs greedily: each gets the lowest colour that neither of its bodies has yet. It also looks
/// each pair up in the cache. Each colour depends on the one before, so the processor would be idle
/// otherwise, and the lookups cost almost nothing.
ColorCounts color_pairs(const ColoringJob& job, const ContactCache& cache);

struct CircleInput {
  std::span<const Motion> starts;
  const BodyTraits* traits = nullptr;
  const float* leg_times = nullptr;  ///< Null if no body has been deflected.
  Vec2 period;
  double dt = 0;
};

/// From the slots in each lane, fills in the mass share and the plane that `pair_approach` would give if the
/// bodies were circles.
void collide_circles(const CircleInput& input, std::span<ManifoldBatch> batches);

/// Appends to `near` the bodies in `slots` whose clearance does not rule out a wall in this step.
void list_near_terrain(const BodyColumns& bodies, const float* clearances, Range slots,
                       Buffer<std::uint32_t>& near);

}  // namespace jostle::detail
