#pragma once

#include <jostle/core/function_ref.hpp>

#include "spatial/nearest_tree.hpp"

// Finds the neighbours of a tree's own points, with one point in each SIMD lane. The points of a leaf have
// mostly the same neighbours, so they walk the tree together, and keep their lists in order without a branch.

namespace jostle::detail {

/// A point that has been found. Of two at the same distance, the one with the lower label is nearer.
struct Neighbor {
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  double squared_distance;
  std::uint32_t label;

  friend bool operator<(const Neighbor& a, const Neighbor& b) {
    return a.squared_distance < b.squared_distance ||
           (a.squared_distance == b.squared_distance && a.label < b.label);
  }
};

/// Each point that the kernel finds costs it a pass over the whole list, so it takes only short lists.
inline constexpr std::size_t kMostNeighborsInLanes = 32;

/// Calls `take(label, neighbors)` for each point of a leaf, with up to `count` other points from near to far.
/// None is further than the root of `most_squared`.
void find_neighbors_of_leaf(const NearestTree& tree, std::size_t leaf, std::size_t count, double most_squared,
                            FunctionRef<void(std::uint32_t, std::span<const Neighbor>)> take);

}  // namespace jostle::detail
