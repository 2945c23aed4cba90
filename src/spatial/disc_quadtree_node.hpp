#pragma once

#include <jostle/core/aabb.hpp>

#include "core/parallel.hpp"
#include "spatial/disc_index.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace jostle::detail {

/// A node of a `DiscQuadtree`: a run of places, and what bounds the discs there.
struct DiscNode {
  static constexpr std::uint32_t kLeafSize = 64;  ///< At most: a leaf's discs are the bits of one word.

  Aabb centers;
  double radius = 0;  ///< The largest.
  Range places;
  Range children;  ///< Empty for a leaf.

  [[nodiscard]] bool is_leaf() const { return children.size() == 0; }
};

/// False only if no disc of `a` makes a pair with one of `b`. It needs no margin for rounding: it is the
/// test of the discs themselves, on an offset no longer and radii no smaller, and rounding keeps order.
[[nodiscard]] inline bool may_pair(const DiscNode& a, const DiscNode& b, const Proximity& proximity) {
  const Vec2 ahead = b.centers.min - a.centers.max;
  const Vec2 behind = a.centers.min - b.centers.max;
  const Vec2 gap{std::max(ahead.x, behind.x), std::max(ahead.y, behind.y)};
  // This is max(gap, 0), which compilers would turn into branches that cannot be predicted.
  const Vec2 offset = (gap + Vec2{std::abs(gap.x), std::abs(gap.y)}) * 0.5;
  return proximity.accepts(offset, a.radius, b.radius);
}

}  // namespace jostle::detail
