#pragma once

#include <jostle/core/aabb.hpp>

#include "formats/tiled/affine.hpp"
#include "formats/tiled/chunks.hpp"
#include "formats/tiled/node.hpp"

#include <vector>

namespace jostle::detail::tiled {

enum class Orientation : std::uint8_t { kOrthogonal, kIsometric, kStaggered, kHexagonal, kOblique };

/// Where the editor draws a map's cells and objects.
class Projection {
 public:
  Projection() = default;
  Projection(const Node& map, Vec2 cell_size, int rows);

  [[nodiscard]] Orientation orientation() const { return orientation_; }
  /// From the coordinates that objects are saved in, to the screen.
  [[nodiscard]] const Affine& objects() const { return objects_; }
  /// Where the bottom left corner of a cell's picture goes.
  [[nodiscard]] Vec2 anchor(Cell cell) const;
  /// The corners of a cell, from its anchor.
  [[nodiscard]] const std::vector<Vec2>& footprint() const { return footprint_; }
  /// `block` must not be empty.
  [[nodiscard]] Aabb bounds(const Block& block) const;

 private:
  void set_isometric(Vec2 cell_size, int rows);
  void set_oblique(Vec2 cell_size, Vec2 skew);
  void set_staggered(const Node& map, Vec2 cell_size);

  Orientation orientation_ = Orientation::kOrthogonal;
  Affine objects_;
  Affine anchors_;
  std::vector<Vec2> footprint_;
  Vec2 stagger_;  // Moves every other row along x, or every other column along y.
  bool staggers_even_ = false;
};

/// From the coordinates of an isometric grid's objects to the screen.
[[nodiscard]] Affine isometric_objects(Vec2 cell_size, int rows);

}  // namespace jostle::detail::tiled
