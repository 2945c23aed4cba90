#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/spatial/spatial_index.hpp>

#include <cstddef>
#include <vector>

namespace jostle {

/// Says when the nodes of a `Quadtree` split and merge.
struct QuadtreeConfig {
  /// A leaf with more items than this splits, and a node left with half as many merges. At least 1.
  int max_items = 16;
  /// Nodes this far below the root never split. From 0 to `limits::kMaxQuadtreeDepth`. Empty space costs no
  /// depth.
  int max_depth = 32;
};

/// One node of a `Quadtree`.
struct QuadtreeCell {
  Aabb box{};                  ///< A square; for the root, the box around all else.
  int depth = 0;               ///< 0 for the root.
  std::size_t item_count = 0;  ///< In this cell itself, not in those below it.
};

/// A loose quadtree that needs no bounds. Each item is in one cell, which holds its centre and is at least as
/// wide as it; the item may stick out.
class Quadtree final : public SpatialIndex {
 public:
  /// Throws `Error` for a setting that is out of range.
  explicit Quadtree(const QuadtreeConfig& config = {});

  /// The cells with items in or below them, for drawing. Parents come before their children.
  [[nodiscard]] std::vector<QuadtreeCell> cells() const;
};

}  // namespace jostle
