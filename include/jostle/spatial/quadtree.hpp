#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/spatial/spatial_index.hpp>

#include <cstddef>
#include <vector>

namespace jostle {

/// The settings of a `Quadtree`.
struct QuadtreeConfig {
  /// A leaf splits when it has more items than this, and a node merges when it is left with half as many. It
  /// must be at least 1.
  int max_items = 16;
  /// Nodes this far below the root never split. It is from 0 to `limits::kMaxQuadtreeDepth`. Levels that
  /// would divide nothing are skipped, and do not count.
  int max_depth = 32;
};

/// One node of a `Quadtree`.
struct QuadtreeCell {
  Aabb box{};                  ///< A square. The root's is the box around all the other cells.
  int depth = 0;               ///< 0 for the root.
  std::size_t item_count = 0;  ///< The items in this cell itself, and not in those below it.
};

/// A loose quadtree that needs no bounds. Each item is stored in one cell, which holds its centre and is at
/// least as wide as the item. The item may stick out of that cell.
class Quadtree final : public SpatialIndex {
 public:
  /// Throws `Error` for a setting that is out of range.
  explicit Quadtree(const QuadtreeConfig& config = {});

  /// The cells with items in or below them, for drawing. Parents come before their children.
  [[nodiscard]] std::vector<QuadtreeCell> cells() const;
};

}  // namespace jostle
