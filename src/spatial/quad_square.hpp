#pragma once

#include <jostle/core/aabb.hpp>

#include "spatial/box_lists.hpp"

#include <cstddef>

namespace jostle::detail {

/// What decides where a box, or a whole subtree, belongs in a `BoxQuadtree`.
struct Footprint {
  Vec2 center;
  double size = 0;
};

[[nodiscard]] inline Footprint footprint_of(const Aabb& box) { return {box.center(), filing_size(box)}; }

/// A cell of a `BoxQuadtree`. Its width is a power of two and its corners are multiples of that, so the
/// arithmetic here is exact. By default it is the whole plane.
struct QuadSquare {
  Vec2 center;
  double half = 0x1p100;

  [[nodiscard]] Aabb box() const { return expanded({center, center}, half); }
  [[nodiscard]] Footprint footprint() const { return {center, 2 * half}; }

  [[nodiscard]] std::size_t quadrant_of(Vec2 point) const {
    return (point.x >= center.x ? 1U : 0U) + (point.y >= center.y ? 2U : 0U);
  }
  [[nodiscard]] QuadSquare quadrant(std::size_t which) const {
    const double step = half / 2;
    return {center + Vec2{which % 2 == 1 ? step : -step, which >= 2 ? step : -step}, step};
  }

  /// Cells are loose: only the centre must be inside, so a small box on a split line still sinks.
  [[nodiscard]] bool holds(const Footprint& thing) const {
    const Aabb edges = box();
    return thing.size <= 2 * half && edges.min.x <= thing.center.x && thing.center.x < edges.max.x &&
           edges.min.y <= thing.center.y && thing.center.y < edges.max.y;
  }
  [[nodiscard]] bool fits_quadrant(const Footprint& thing) const { return thing.size <= half; }

  /// The smallest cell within this one that holds both.
  [[nodiscard]] QuadSquare narrowed_to(const Footprint& a, const Footprint& b) const {
    QuadSquare square = *this;
    while (square.fits_quadrant(a) && square.fits_quadrant(b) &&
           square.quadrant_of(a.center) == square.quadrant_of(b.center)) {
      square = square.quadrant(square.quadrant_of(a.center));
    }
    return square;
  }
};

}  // namespace jostle::detail
