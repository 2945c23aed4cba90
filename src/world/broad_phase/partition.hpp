#pragma once

#include "core/buffer.hpp"
#include "spatial/disc_grid.hpp"
#include "world/bodies/body_traits.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>

namespace jostle::detail {

/// Discs, each with the slot of its body.
struct DiscList {
  Buffer<Vec2> centers;
  Buffer<double> radii;
  Buffer<std::uint32_t> slots;

  [[nodiscard]] Circles circles() const { return {centers, radii}; }
  void push_back(Vec2 center, double radius, std::uint32_t slot) {
    centers.push_back(center);
    radii.push_back(radius);
    slots.push_back(slot);
  }
  void resize(std::size_t size) {
    centers.resize(size);
    radii.resize(size);
    slots.resize(size);
  }
};

/// Discs that touch make a pair.
inline constexpr Proximity kTouchingDiscs{.within = 0, .inclusive = true};

/// The moving bodies of all the groups that pair with the same others, with an index of their own. Two
/// partitions that ignore each other are never searched for pairs, nor is one that ignores itself. Jolt calls
/// this a broad phase layer.
struct Partition {
  GroupMask groups = 0;
  GroupMask partners = 0;
  Range slots;

  /// Holds the bodies' swept bounds. Its order is the order of the slots, whichever index the world uses.
  DiscGrid grid;
  std::unique_ptr<DiscIndex> tree;  ///< The same discs, if the world uses the quadtree.

  /// How far the bodies went outside their swept bounds, not counting those that escaped. A search of
  /// `index()` is widened by this.
  double margin = 0;
  double impact_margin = 0;  ///< The part of `margin` that impacts account for.

  DiscList escaped_discs;  ///< Around the whole path of each body that went further than `most_margin()`.
  std::unique_ptr<DiscIndex> escaped;

  [[nodiscard]] bool pairs_with_itself() const { return (groups & partners) != 0; }
  [[nodiscard]] const DiscIndex& index() const { return tree ? *tree : static_cast<const DiscIndex&>(grid); }
  /// The slot of the body at a place in `index()`.
  [[nodiscard]] std::uint32_t slot_at(std::uint32_t place) const {
    return slots.begin + (tree ? tree->order()[place] : place);
  }
  /// A wider margin would make every search look at another ring of cells.
  [[nodiscard]] double most_margin() const { return grid.levels().front().max_radius / 2; }
  [[nodiscard]] double typical_size() const {
    return grid.levels().empty() ? 2 * escaped_discs.radii[0] : 1 / grid.levels().front().layout.inverse_cell;
  }

  /// Calls `visit(slot, center, radius)` with the swept bounds of each of its bodies in `some_slots`.
  template <class Visit>
  void for_each_disc(Range some_slots, const Visit& visit) const {
    for (const CellTable& level : grid.levels()) {
      const std::uint32_t first = slots.begin + level.first_place;
      const std::uint32_t end = std::min(some_slots.end, first + level.size());
      for (std::uint32_t slot = std::max(some_slots.begin, first); slot < end; ++slot)
        visit(slot, Vec2{level.x[slot - first], level.y[slot - first]}, level.radius[slot - first]);
    }
  }
};

}  // namespace jostle::detail
