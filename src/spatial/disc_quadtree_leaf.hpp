#pragma once

#include "spatial/disc_index.hpp"
#include "spatial/disc_quadtree_node.hpp"
#include "spatial/pair_buffer.hpp"

#include <cstddef>
#include <cstdint>

// The vector code of a `DiscQuadtree`: the tests between the discs of its leaves.

namespace jostle::detail {

/// The discs of a tree, by place.
struct LeafDiscs {
  /// How many more values each array must hold, so that a whole vector can be read at its end.
  static constexpr std::size_t kPadding = 8;

  const double* x;
  const double* y;
  const double* radius;
  Proximity proximity;
};

void pair_within_leaf(const LeafDiscs& discs, const DiscNode& leaf, PairBuffer& out);
void pair_between_leaves(const LeafDiscs& discs, const DiscNode& a, const DiscNode& b, PairBuffer& out);
void probe_leaf(const LeafDiscs& discs, const DiscNode& leaf, Vec2 center, double radius, std::uint32_t label,
                PairBuffer& out);

}  // namespace jostle::detail
